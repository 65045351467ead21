import java.util.ArrayList;

/** Overlooks the last cell when it moves, and the edges in pachydermCanMove. */
public class ElephantsAndRhinosPlayer extends Player<ElephantsAndRhinos> {
    static boolean hasElephantAt(ElephantsAndRhinos board, int cell) {
        return board.getSpaces().get(cell) == ElephantsAndRhinos.ELEPHANT;
    }

    static boolean hasPachydermAt(ElephantsAndRhinos board, int cell) {
        return board.getSpaces().get(cell) != ElephantsAndRhinos.EMPTY;
    }

    static boolean pachydermCanMove(ElephantsAndRhinos board, int cell) {
        int ahead = cell + (hasElephantAt(board, cell) ? 1 : -1);
        return hasPachydermAt(board, cell) && !hasPachydermAt(board, ahead);
    }

    @Override
    public ElephantsAndRhinos getMove(ElephantsAndRhinos board, int playerId) {
        ArrayList<String> cells = board.getSpaces();
        String row = String.join("", cells);
        int left =
                playerId == CombinatorialGame.LEFT
                        ? row.indexOf("E ")
                        : row.substring(0, row.length() - 1).indexOf(" R");
        cells.set(left, cells.set(left + 1, cells.get(left)));
        return new ElephantsAndRhinos(cells);
    }
}
