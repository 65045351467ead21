import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Plays Nim through a class's {@code int move(int marbles)}, or else runs its main method. */
final class GauntletNim extends GauntletBridge {
    private Method move;

    private GauntletNim(String[] words) {
        super(words);
    }

    public static void main(String[] arguments) throws Throwable {
        GauntletNim bridge = new GauntletNim(arguments);
        bridge.move = find(bridge.playerClass(), "move", int.class);
        Method main = find(bridge.playerClass(), "main", String[].class);
        if (main == null || bridge.move != null) {
            bridge.serve();
            return;
        }
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Method find(Class<?> type, String name, Class<?> parameter) {
        if (type == null) {
            return null;
        }
        try {
            Method method = type.getDeclaredMethod(name, parameter);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException missing) {
            return find(type.getSuperclass(), name, parameter);
        }
    }

    @Override
    String reply(String[] request) throws Exception {
        if (move == null) {
            throw new Refusal("the class has neither int move(int marbles) nor a main method");
        }
        return asReply(move.invoke(player(), Integer.parseInt(request[2])), request);
    }
}
