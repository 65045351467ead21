import java.util.Collection;

/** A position of a game between Left and Right. */
public abstract class CombinatorialGame {
    /** The player who moves the elephants. */
    public static final int LEFT = 0;

    /** The player who moves the rhinos. */
    public static final int RIGHT = 1;

    /** Neither player. */
    public static final int UNCOLORED = 2;

    /** The names of LEFT, RIGHT and UNCOLORED. */
    public static String[] playerNames = {"Left", "Right", "Uncolored"};

    /** The name of a player. */
    public static String getPlayerName(int playerId) {
        return playerNames[playerId];
    }

    /** The opponent of a player. */
    public static int otherPlayer(int playerId) {
        return 1 - playerId;
    }

    /** The name of the game. */
    public static String getName() {
        return "Combinatorial Game";
    }

    /** The positions that a player can move to. */
    public abstract Collection<CombinatorialGame> getOptions(int playerId);

    /** Whether a player can move to this option. */
    public boolean hasOption(int playerId, CombinatorialGame option) {
        return getOptions(playerId).contains(option);
    }

    /** Whether a player can move at all. */
    public boolean playerHasAnOption(int playerId) {
        return !getOptions(playerId).isEmpty();
    }

    /** Whether another position is the same as this one. */
    public boolean equals(CombinatorialGame other) {
        return equals((Object) other);
    }

    @Override
    public abstract CombinatorialGame clone();
}
