/** A source of starts. */
public interface PositionFactory<G extends CombinatorialGame> {
    /** The next start. */
    G getPosition();
}
