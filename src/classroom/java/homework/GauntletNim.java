import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/**
 * Plays Nim through the call that GauntletSearch has found, or else runs the project's main method.
 */
final class GauntletNim extends GauntletBridge {
    private final GauntletCall call;
    private final GauntletCall.MoveSource source;

    /**
     * The key holds the indices of the class, the method, the call and the move source, and then
     * the number of trailing arguments that the call uses.
     */
    private GauntletNim(int[] key, String[] arguments) throws Exception {
        List<String> words =
                Arrays.asList(arguments).subList(arguments.length - key[4], arguments.length);
        call =
                GauntletCalls.find(
                        new GauntletProject(GauntletNim.class.getClassLoader()), key, words);
        source = call.sources.get(key[3]);
    }

    /** Takes the player's arguments. */
    public static void main(String[] arguments) throws Throwable {
        String key = System.getProperty("gauntlet.call");
        if (key != null) {
            int[] numbers = Arrays.stream(key.split(",")).mapToInt(Integer::parseInt).toArray();
            new GauntletNim(numbers, arguments).serve();
            return;
        }
        try {
            runMain(mainOf(load(System.getProperty("gauntlet.main"))), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    /** The main method that Java 25 would run, or null if the class has none. */
    static Method mainOf(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Method found = null;
            for (Method method : owner.getDeclaredMethods()) {
                boolean takesWords =
                        Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
                boolean isFallback = found == null && method.getParameterCount() == 0;
                if (method.getName().equals("main") && (takesWords || isFallback)) {
                    found = method;
                }
            }
            if (found != null) {
                found.setAccessible(true);
                return found;
            }
        }
        return null;
    }

    static Object runMain(Method main, String[] arguments) throws Exception {
        Object self = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            self = GauntletArguments.construct(main.getDeclaringClass(), new String[0]);
        }
        return main.getParameterCount() == 0
                ? main.invoke(self)
                : main.invoke(self, (Object) arguments);
    }

    @Override
    String reply(String[] request) throws Exception {
        int pile = Integer.parseInt(request[2]);
        Object[] objects = call.prepare(pile);
        call.invoke(objects);
        Object move = source.move(objects, pile);
        if (!(move instanceof Long) && GauntletTrial.asNumber(move) == null) {
            throw new Refusal(source.place + " is " + move + ", which is no number of marbles");
        }
        return asReply(move, call.type, request);
    }
}
