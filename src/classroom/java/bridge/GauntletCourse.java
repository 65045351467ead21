import java.io.IOException;
import java.util.Arrays;

/** Plays Elephants and Rhinos through a player of the course. */
final class GauntletCourse extends GauntletBridge {
    private final Class<?> playerClass;
    private final String[] arguments;
    private Player<ElephantsAndRhinos> player;
    private GauntletHelpers helpers;

    private GauntletCourse(String[] words) throws ClassNotFoundException {
        playerClass = load(words[0]);
        arguments = Arrays.copyOfRange(words, 1, words.length);
    }

    /** Takes the name of the player's class, and then the arguments for its constructor. */
    public static void main(String[] words) throws ClassNotFoundException, IOException {
        new GauntletCourse(words).serve();
    }

    @Override
    String reply(String[] request) throws Exception {
        if (request[0].equals("cells") || request[0].equals("list")) {
            if (helpers == null) {
                helpers = new GauntletHelpers(playerClass);
            }
            return helpers.reply(request);
        }
        int side = request[1].equals("L") ? CombinatorialGame.LEFT : CombinatorialGame.RIGHT;
        return asReply(move(request[2], side), playerClass, request);
    }

    private int move(String board, int side) throws Exception {
        if (player == null) {
            if (!Player.class.isAssignableFrom(playerClass)) {
                throw new CannotStart("the class must extend Player<ElephantsAndRhinos>");
            }
            @SuppressWarnings("unchecked")
            Player<ElephantsAndRhinos> made =
                    (Player<ElephantsAndRhinos>)
                            GauntletArguments.construct(playerClass, arguments);
            player = made;
        }
        ElephantsAndRhinos position = ElephantsAndRhinos.parse(board);
        ElephantsAndRhinos option;
        ElephantsAndRhinos.OPTIONS_CALLED.set(false);
        try {
            option = player.getMove(position, side);
        } finally {
            if (ElephantsAndRhinos.OPTIONS_CALLED.get()) {
                note("getOptions", board);
            }
        }
        if (option == null) {
            throw new Refusal("getMove returned null");
        }
        int cell = position.moveTo(side, option);
        if (cell >= 0) {
            return cell;
        }
        if (option.equals(position)) {
            throw new Refusal(
                    "getMove returned the board unchanged\t"
                            + "getSpaces() gives a copy: change that list, and return a new"
                            + " ElephantsAndRhinos made from it");
        }
        throw new Refusal("getMove returned " + shown(option) + ", which no legal move leads to");
    }

    /** A board in the notation of the rest of the message, where a dot is an empty cell. */
    private static String shown(ElephantsAndRhinos board) {
        StringBuilder text = new StringBuilder();
        for (Object cell : board.getSpaces()) {
            if (!Arrays.asList("E", "R", " ").contains(cell)) {
                return "a board with a cell that is not ELEPHANT, RHINO or EMPTY";
            }
            text.append(cell.equals(" ") ? "." : cell);
        }
        return text.length() == 0 || text.length() > 60 ? "a board" : "`" + text + "`";
    }
}
