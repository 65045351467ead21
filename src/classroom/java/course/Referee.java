import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A small referee for the main methods that students write. A gauntlet does not use it. */
public class Referee<G extends CombinatorialGame> implements Callable<Integer> {
    private final Player<G> left;
    private final Player<G> right;
    private final PositionFactory<G> factory;
    private int delay;
    private int attempts = 1;
    private boolean print = true;
    private int forfeits;
    private int mover = CombinatorialGame.LEFT;

    /** Plays on starts from the factory. */
    public Referee(Player<G> left, Player<G> right, PositionFactory<G> factory) {
        this.left = left;
        this.right = right;
        this.factory = factory;
    }

    /** Plays on one start. */
    public Referee(Player<G> left, Player<G> right, G position) {
        this(left, right, () -> position);
    }

    /** Sets the pause after each printed move, in milliseconds. */
    public void setDelay(int delay) {
        this.delay = delay;
    }

    /** The pause after each printed move, in milliseconds. */
    public int getDelay() {
        return delay;
    }

    /** Sets how many tries a player gets to make a legal move. */
    public void setAttempts(int attempts) {
        this.attempts = attempts;
    }

    /** Sets whether call prints the moves. */
    public void setPrint(boolean print) {
        this.print = print;
    }

    /** The name of Left's or Right's player. */
    public String getPlayerName(int playerId) {
        return player(playerId).toString();
    }

    /** "Left" or "Right". */
    public String getPlayerRole(int playerId) {
        return CombinatorialGame.getPlayerName(playerId);
    }

    /** The name of the player whose turn it is, or was last. */
    public String getCurrentPlayerName() {
        return getPlayerName(mover);
    }

    /** That player's role. */
    public String getCurrentPlayerRole() {
        return getPlayerRole(mover);
    }

    /**
     * Plays up to this many games, and stops at the first forfeit. Returns whether there was one.
     */
    public boolean playToForfeit(int games) {
        forfeits = 0;
        for (int game = 0; game < games && forfeits == 0; game++) {
            play(game % 2, print);
        }
        return forfeits > 0;
    }

    /** Plays one game, with Left moving first, and returns the winner. */
    @Override
    public Integer call() {
        int winner = play(CombinatorialGame.LEFT, print);
        if (print) {
            System.out.println(describe(winner) + " wins.");
        }
        return winner;
    }

    /**
     * Plays games, prints the wins and forfeits, and returns Left's rate, Right's and the forfeits.
     */
    public double[] gauntlet(int games) {
        return gauntlet(games, false);
    }

    /** Like gauntlet(games), and prints the moves if asked to. */
    public double[] gauntlet(int games, boolean verbose) {
        int[] wins = new int[2];
        int[] forfeited = new int[2];
        forfeits = 0;
        for (int game = 0; game < games; game++) {
            int before = forfeits;
            int winner = play(game % 2, verbose);
            wins[winner]++;
            forfeited[CombinatorialGame.otherPlayer(winner)] += forfeits - before;
        }
        for (int side : new int[] {CombinatorialGame.LEFT, CombinatorialGame.RIGHT}) {
            System.out.printf(
                    "%s won %d of %d games (%.1f%%), and forfeited %d.%n",
                    describe(side), wins[side], games, 100.0 * wins[side] / games, forfeited[side]);
        }
        return new double[] {(double) wins[0] / games, (double) wins[1] / games, forfeits};
    }

    private Player<G> player(int playerId) {
        return playerId == CombinatorialGame.LEFT ? left : right;
    }

    private String describe(int playerId) {
        return getPlayerName(playerId) + " (" + getPlayerRole(playerId) + ")";
    }

    private int play(int first, boolean verbose) {
        G position = factory.getPosition();
        mover = first;
        while (position.playerHasAnOption(mover)) {
            // In a long series, the first illegal move is enough to show.
            position = legalMove(position, verbose || (print && forfeits == 0));
            if (position == null) {
                forfeits++;
                break;
            }
            if (verbose) {
                System.out.println(getPlayerName(mover) + " moves to " + position);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(delay));
            }
            mover = CombinatorialGame.otherPlayer(mover);
        }
        return CombinatorialGame.otherPlayer(mover);
    }

    /** The position after the mover's move, or null if it forfeits. */
    private G legalMove(G position, boolean showsForfeit) {
        G option = null;
        for (int attempt = 0; attempt < attempts; attempt++) {
            option = player(mover).getMove(position, mover);
            if (position.hasOption(mover, option)) {
                return option;
            }
        }
        if (showsForfeit) {
            System.out.println(describe(mover) + " forfeits by an illegal move");
            System.out.println("  from " + position);
            System.out.println(
                    "  to   " + option + (position.equals(option) ? ", which is unchanged" : ""));
        }
        return null;
    }
}
