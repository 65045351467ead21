import java.util.ArrayList;

/**
 * Your player. Write the helpers first, and then getMove.
 *
 * <p>position.getSpaces() gives the cells, from left to right. Each is ElephantsAndRhinos.ELEPHANT,
 * RHINO or EMPTY. Elephants step to the right, and rhinos to the left, into an empty cell.
 */
public class ElephantsAndRhinosPlayer extends Player<ElephantsAndRhinos> {
    /** Whether the cell at this index holds an elephant. */
    public static boolean hasElephantAt(ElephantsAndRhinos position, int index) {
        throw new UnsupportedOperationException("hasElephantAt is not written yet");
    }

    /** Whether it holds a rhino. */
    public static boolean hasRhinoAt(ElephantsAndRhinos position, int index) {
        throw new UnsupportedOperationException("hasRhinoAt is not written yet");
    }

    /** Whether it holds an elephant or a rhino. */
    public static boolean hasPachydermAt(ElephantsAndRhinos position, int index) {
        throw new UnsupportedOperationException("hasPachydermAt is not written yet");
    }

    /** Whether it holds an animal that faces an empty cell. Mind the ends of the row. */
    public static boolean pachydermCanMove(ElephantsAndRhinos position, int index) {
        throw new UnsupportedOperationException("pachydermCanMove is not written yet");
    }

    /** The indices of the elephants that can move. */
    public static ArrayList<Integer> moveableElephants(ElephantsAndRhinos position) {
        throw new UnsupportedOperationException("moveableElephants is not written yet");
    }

    /** The indices of the rhinos that can move. */
    public static ArrayList<Integer> moveableRhinos(ElephantsAndRhinos position) {
        throw new UnsupportedOperationException("moveableRhinos is not written yet");
    }

    /**
     * The position after your move. playerId is CombinatorialGame.LEFT for the elephants, or RIGHT
     * for the rhinos, and you always have a move. Change a copy of the cells, and return new
     * ElephantsAndRhinos(cells). Use neither randomness nor getOptions().
     */
    @Override
    public ElephantsAndRhinos getMove(ElephantsAndRhinos position, int playerId) {
        throw new UnsupportedOperationException("getMove is not written yet");
    }
}
