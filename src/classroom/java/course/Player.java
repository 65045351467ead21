/** A way to choose moves in the game G. */
public abstract class Player<G extends CombinatorialGame> {
    /** The position after this player's move. It is asked only when it has one. */
    public abstract G getMove(G position, int playerId);

    @Override
    public String toString() {
        return getClass().getSimpleName();
    }
}
