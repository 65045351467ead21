/** Stands in for the course's referee with a window. This one prints the game instead. */
public class RefereeWithSwingDisplay<G extends CombinatorialGame> extends Referee<G> {
    /** Plays on starts from the factory. Whatever describes a display is ignored. */
    public RefereeWithSwingDisplay(
            Player<G> left, Player<G> right, PositionFactory<G> factory, Object... display) {
        super(left, right, factory);
    }

    /** Plays on one start. */
    public RefereeWithSwingDisplay(Player<G> left, Player<G> right, G position, Object... display) {
        super(left, right, position);
    }
}
