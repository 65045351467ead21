import java.util.ArrayList;
import java.util.Collections;

/** Moves the first animal that can move. It has no helpers for rhinos, which cost no points. */
public class ElephantsAndRhinosPlayer extends Player<ElephantsAndRhinos> {
    public static boolean hasElephantAt(ElephantsAndRhinos position, int index) {
        return "E".equals(position.getSpaces().get(index));
    }

    public static boolean hasPachydermAt(ElephantsAndRhinos position, int index) {
        return !" ".equals(position.getSpaces().get(index));
    }

    public static boolean pachydermCanMove(ElephantsAndRhinos position, int index) {
        if (hasElephantAt(position, index)) {
            return index + 1 < position.getSpaces().size() && !hasPachydermAt(position, index + 1);
        }
        return hasPachydermAt(position, index) && index > 0 && !hasPachydermAt(position, index - 1);
    }

    public static ArrayList<Integer> moveableElephants(ElephantsAndRhinos position) {
        return moveable(position, true);
    }

    private static ArrayList<Integer> moveable(ElephantsAndRhinos position, boolean elephants) {
        ArrayList<Integer> found = new ArrayList<>();
        for (int i = 0; i < position.getSpaces().size(); i++) {
            if (hasElephantAt(position, i) == elephants && pachydermCanMove(position, i)) {
                found.add(i);
            }
        }
        return found;
    }

    @Override
    public ElephantsAndRhinos getMove(ElephantsAndRhinos position, int playerId) {
        boolean elephants = playerId == CombinatorialGame.LEFT;
        int first = moveable(position, elephants).get(0);
        ArrayList<String> spaces = position.getSpaces();
        Collections.swap(spaces, first, elephants ? first + 1 : first - 1);
        return new ElephantsAndRhinos(spaces);
    }

    /** Left in, as students do. Its RandomPlayer calls getOptions(), which costs nothing here. */
    public static void main(String[] arguments) {
        Referee<ElephantsAndRhinos> referee =
                new Referee<>(
                        new ElephantsAndRhinosPlayer(),
                        new RandomPlayer<>(),
                        new ElephantsAndRhinos.PositionBuilder(10, .3));
        System.out.println(referee.gauntlet(100)[0]);
    }
}
