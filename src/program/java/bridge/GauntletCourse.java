import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;

/** Plays Elephants and Rhinos through a player of the course. */
final class GauntletCourse extends GauntletBridge {
    private final Class<?> playerClass;
    private final String[] arguments;
    private Player<ElephantsAndRhinos> player;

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
            return tryHelper(request);
        }
        int side = request[1].equals("L") ? CombinatorialGame.LEFT : CombinatorialGame.RIGHT;
        return asReply(move(request[2], side), playerClass, request);
    }

    /** The grader asks what a static method returns on a board, or only whether it is there. */
    private String tryHelper(String[] request) throws Exception {
        boolean takesIndex = request[0].equals("cells");
        Method helper = helper(request[1], takesIndex ? 2 : 1);
        if (helper == null || request.length == 2) {
            return helper == null ? "missing" : "found";
        }
        ElephantsAndRhinos position = ElephantsAndRhinos.parse(request[2]);
        return takesIndex ? atEachCell(helper, position) : sorted(helper.invoke(null, position));
    }

    private Method helper(String name, int parameters) throws Exception {
        for (Class<?> type = playerClass; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name)
                        && method.getParameterCount() == parameters
                        && method.getParameterTypes()[0].isAssignableFrom(ElephantsAndRhinos.class)
                        && (parameters == 1 || isIndex(method.getParameterTypes()[1]))
                        && Modifier.isStatic(method.getModifiers())) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        return null;
    }

    private static boolean isIndex(Class<?> type) {
        return type == int.class || type == Integer.class || type == long.class;
    }

    private static String atEachCell(Method helper, ElephantsAndRhinos position) throws Exception {
        StringBuilder answers = new StringBuilder();
        for (int cell = 0, size = position.getSpaces().size(); cell < size; cell++) {
            try {
                answers.append((Boolean) helper.invoke(null, position, cell) ? 't' : 'f');
            } catch (InvocationTargetException failure) {
                throw new Refusal("at index " + cell + ", " + describe(failure));
            }
        }
        return "[" + answers + "]";
    }

    private static String sorted(Object cells) throws Refusal {
        if (!(cells instanceof Collection)) {
            throw new Refusal("it returned " + (cells == null ? "null" : "no list"));
        }
        Object[] array = ((Collection<?>) cells).toArray();
        Arrays.sort(array);
        return Arrays.toString(array);
    }

    private int move(String board, int side) throws Exception {
        if (player == null) {
            if (!Player.class.isAssignableFrom(playerClass)) {
                throw new CannotStart("the class must extend Player<ElephantsAndRhinos>");
            }
            @SuppressWarnings("unchecked")
            Player<ElephantsAndRhinos> made =
                    (Player<ElephantsAndRhinos>) GauntletArguments.construct(playerClass, arguments);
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
        if (cell < 0) {
            String shown = option.getSpaces().size() <= 12 ? option.toString() : "a position";
            throw new Refusal("getMove returned " + shown + ", which no legal move leads to");
        }
        return cell;
    }
}
