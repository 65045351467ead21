import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plays any legal move, evenly. */
public class RandomPlayer<G extends CombinatorialGame> extends Player<G> {
    private final Random random = new Random();

    @Override
    @SuppressWarnings("unchecked")
    public G getMove(G position, int playerId) {
        List<CombinatorialGame> options = new ArrayList<>(position.getOptions(playerId));
        return (G) options.get(random.nextInt(options.size()));
    }
}
