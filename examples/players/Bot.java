// A player for both games. Improve choose(), and see how it does:
//
//     gauntlet run elephants Bot.java
//     gauntlet check elephants Bot.java

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

public class Bot {
    /** Nim: the numbers of marbles to take. Elephants: the cells of the animals that can move. */
    static List<Integer> legalMoves(String game, String side, String position) {
        List<Integer> moves = new ArrayList<>();
        if (game.equals("nim")) {
            int marbles = Integer.parseInt(position);
            for (int take = 1; take <= marbles / 2; take++) {
                moves.add(take);
            }
            return moves;
        }
        for (int cell = 0; cell < position.length(); cell++) {
            if (side.equals("L")
                    ? position.startsWith("E.", cell)
                    : position.startsWith(".R", cell - 1)) {
                moves.add(cell);
            }
        }
        return moves;
    }

    /** Picks a move at random. There is always one. To debug, use System.err.println(). */
    static int choose(String game, String side, String position, int seed) {
        List<Integer> moves = legalMoves(game, side, position);
        return moves.get(seed % moves.size());
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter output = new PrintWriter(System.out);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] fields = line.split(" "); // elephants L E.R..E. 1804289383
            int seed = Integer.parseInt(fields[3]);
            // Repeating the seed says that a move depends on its request alone.
            // The referee then sends many requests at once.
            output.println(choose(fields[0], fields[1], fields[2], seed) + " " + seed);
            if (!input.ready()) {
                output.flush();
            }
        }
    }
}
