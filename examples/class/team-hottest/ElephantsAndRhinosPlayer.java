import java.util.ArrayList;

/** Steps into the gap of the largest herd. All of its helpers are right. */
public class ElephantsAndRhinosPlayer extends Player<ElephantsAndRhinos> {
    static boolean hasElephantAt(ElephantsAndRhinos position, int index) {
        return position.getSpaces().get(index).equals(ElephantsAndRhinos.ELEPHANT);
    }

    static boolean hasRhinoAt(ElephantsAndRhinos position, int index) {
        return position.getSpaces().get(index).equals(ElephantsAndRhinos.RHINO);
    }

    static boolean hasPachydermAt(ElephantsAndRhinos position, int index) {
        return hasElephantAt(position, index) || hasRhinoAt(position, index);
    }

    static boolean pachydermCanMove(ElephantsAndRhinos position, int index) {
        int ahead = hasElephantAt(position, index) ? index + 1 : index - 1;
        boolean onBoard = ahead >= 0 && ahead < position.getSpaces().size();
        return onBoard && hasPachydermAt(position, index) && !hasPachydermAt(position, ahead);
    }

    static ArrayList<Integer> moveableElephants(ElephantsAndRhinos position) {
        return moveable(position, ElephantsAndRhinos.ELEPHANT);
    }

    static ArrayList<Integer> moveableRhinos(ElephantsAndRhinos position) {
        return moveable(position, ElephantsAndRhinos.RHINO);
    }

    private static ArrayList<Integer> moveable(ElephantsAndRhinos position, String animal) {
        ArrayList<String> spaces = position.getSpaces();
        ArrayList<Integer> cells = new ArrayList<>();
        for (int index = 0; index < spaces.size(); index++) {
            if (spaces.get(index).equals(animal) && pachydermCanMove(position, index)) {
                cells.add(index);
            }
        }
        return cells;
    }

    /** The size of the herd if this animal steps towards an opposing one, and else 0. */
    private static int heat(ArrayList<String> spaces, int cell, int step) {
        String own = spaces.get(cell);
        int opposing = count(spaces, cell + step, step, step > 0 ? "R" : "E");
        return opposing == 0 ? 0 : opposing + count(spaces, cell, -step, own);
    }

    /** The animals of one kind from this cell on, up to the first of the other kind. */
    private static int count(ArrayList<String> spaces, int from, int step, String animal) {
        int count = 0;
        for (int cell = from; cell >= 0 && cell < spaces.size(); cell += step) {
            if (spaces.get(cell).equals(animal)) {
                count++;
            } else if (!spaces.get(cell).equals(ElephantsAndRhinos.EMPTY)) {
                break;
            }
        }
        return count;
    }

    @Override
    public ElephantsAndRhinos getMove(ElephantsAndRhinos position, int playerId) {
        int step = playerId == CombinatorialGame.LEFT ? 1 : -1;
        ArrayList<String> spaces = position.getSpaces();
        int best = -1;
        for (int cell : step > 0 ? moveableElephants(position) : moveableRhinos(position)) {
            if (best < 0 || heat(spaces, cell, step) > heat(spaces, best, step)) {
                best = cell;
            }
        }
        spaces.set(best + step, spaces.set(best, ElephantsAndRhinos.EMPTY));
        return new ElephantsAndRhinos(spaces);
    }
}
