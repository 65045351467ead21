import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;

/** A row of cells. Left moves an elephant to the right, and Right a rhino to the left. */
public class ElephantsAndRhinos extends CombinatorialGame {
    /** A cell with an elephant. */
    public static final String ELEPHANT = "E";

    /** A cell with a rhino. */
    public static final String RHINO = "R";

    /** A cell with no animal. */
    public static final String EMPTY = " ";

    /** Set by each call of getOptions, which the course's rubric forbids. */
    static final AtomicBoolean OPTIONS_CALLED = new AtomicBoolean();

    /** By the codes of 'E', 'R' and '.', modulo 5. A branch for each cell would be mispredicted. */
    private static final Object[] BY_LETTER = {null, EMPTY, RHINO, null, ELEPHANT};

    /** Strings. They never change, since copies share them. */
    private final Object[] spaces;

    /** A position with a copy of these cells. */
    public ElephantsAndRhinos(ArrayList<String> spaces) {
        this.spaces = spaces.toArray();
    }

    /** The flag only keeps this from being mistaken for the public constructor. */
    private ElephantsAndRhinos(Object[] spaces, boolean isOwn) {
        this.spaces = spaces;
    }

    /** Reads E.R with the constants themselves, since students compare strings with ==. */
    static ElephantsAndRhinos parse(String board) {
        Object[] spaces = new Object[board.equals("[]") ? 0 : board.length()];
        for (int cell = 0; cell < spaces.length; cell++) {
            spaces[cell] = BY_LETTER[board.charAt(cell) % 5];
        }
        return new ElephantsAndRhinos(spaces, true);
    }

    /** The name of the game. */
    public static String getName() {
        return "Elephants and Rhinos";
    }

    /** A copy of the cells. */
    public ArrayList<String> getSpaces() {
        return new GauntletSpaces<>(spaces);
    }

    @Override
    public Collection<CombinatorialGame> getOptions(int playerId) {
        OPTIONS_CALLED.set(true);
        Collection<CombinatorialGame> options = new ArrayList<>();
        for (int cell = 0; cell < spaces.length; cell++) {
            if (canMove(playerId, cell)) {
                options.add(after(playerId, cell));
            }
        }
        return options;
    }

    @Override
    public boolean hasOption(int playerId, CombinatorialGame option) {
        return option instanceof ElephantsAndRhinos
                && moveTo(playerId, (ElephantsAndRhinos) option) >= 0;
    }

    @Override
    public boolean playerHasAnOption(int playerId) {
        for (int cell = 0; cell < spaces.length; cell++) {
            if (canMove(playerId, cell)) {
                return true;
            }
        }
        return false;
    }

    /** The cell of the animal whose move leads to the option, or -1 if no move does. */
    final int moveTo(int playerId, ElephantsAndRhinos option) {
        int shared = Math.min(spaces.length, option.spaces.length);
        int changed = 0;
        while (changed < shared && Objects.equals(spaces[changed], option.spaces[changed])) {
            changed++;
        }
        int cell = playerId == LEFT ? changed : changed + 1;
        return canMove(playerId, cell) && after(playerId, cell).equals(option) ? cell : -1;
    }

    private static int ahead(int playerId, int cell) {
        return playerId == LEFT ? cell + 1 : cell - 1;
    }

    private boolean holds(int cell, String content) {
        return cell >= 0 && cell < spaces.length && content.equals(spaces[cell]);
    }

    private boolean canMove(int playerId, int cell) {
        return holds(cell, playerId == LEFT ? ELEPHANT : RHINO)
                && holds(ahead(playerId, cell), EMPTY);
    }

    private ElephantsAndRhinos after(int playerId, int cell) {
        Object[] next = spaces.clone();
        next[cell] = spaces[ahead(playerId, cell)];
        next[ahead(playerId, cell)] = spaces[cell];
        return new ElephantsAndRhinos(next, true);
    }

    @Override
    public ElephantsAndRhinos clone() {
        return new ElephantsAndRhinos(spaces, true);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ElephantsAndRhinos
                && Arrays.equals(spaces, ((ElephantsAndRhinos) other).spaces);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(spaces);
    }

    @Override
    public String toString() {
        return spaces.length == 0
                ? "[]"
                : "[ " + String.join(" | ", new GauntletSpaces<String>(spaces)) + " ]";
    }

    /** Deals rows at random. */
    public static class PositionBuilder implements PositionFactory<ElephantsAndRhinos> {
        private final Random random = new Random();
        private final int maxSize;
        private final double density;

        /** Rows of 0 to maxSize cells, each of which holds an animal with this chance. */
        public PositionBuilder(int maxSize, double density) {
            this.maxSize = maxSize;
            this.density = density;
        }

        @Override
        public ElephantsAndRhinos getPosition() {
            ArrayList<String> spaces = new ArrayList<>();
            for (int left = random.nextInt(maxSize + 1); left > 0; left--) {
                String animal = random.nextBoolean() ? ELEPHANT : RHINO;
                spaces.add(random.nextDouble() < density ? animal : EMPTY);
            }
            return new ElephantsAndRhinos(spaces);
        }
    }
}
