import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Guesses the role of a class or a method from its name. The guesses break ties, and pick the
 * player to report when no call plays well.
 */
final class GauntletNames {
    private static final Pattern SMART = words("smart|expert|hard|optimal|perfect");
    private static final Pattern STUPID =
            words("stupid|dumb|random|easy|novice|(not|non|(?<!r)un)_?smart");
    private static final Pattern PERSON = words("human|user|person");
    private static final Pattern PLAYER = words("computer|player|cpu|bot");
    private static final Pattern MOVE = words("move|play|turn|take|pick|choose");
    private static final Pattern HELPER =
            words("max|limit|half|valid|legal|remove|display|^(set|is|print|show)");

    private GauntletNames() {}

    private static Pattern words(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }

    static boolean isSmart(String name) {
        return SMART.matcher(name).find() && !isStupid(name);
    }

    static boolean isStupid(String name) {
        return STUPID.matcher(name).find();
    }

    static boolean isPerson(String name) {
        return PERSON.matcher(name).find();
    }

    static boolean isPlayer(String name) {
        return PLAYER.matcher(name).find() || isSmart(name) || isStupid(name);
    }

    /** Whether a method's name suggests a helper, such as a check, a setter or a display method. */
    static boolean isHelper(Method method) {
        return HELPER.matcher(method.getName()).find();
    }

    /** Whether this is {@code move(int)} with a result, which is a player whatever it does. */
    static boolean isPlainMove(Method method) {
        return method.getName().equals("move")
                && method.getReturnType() != void.class
                && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int.class});
    }

    /** How strongly a method's name suggests that it makes the move, from 0 (not at all) to 4. */
    static int moveRank(Method method) {
        String name = method.getName();
        if (isPlainMove(method)) {
            return 4;
        } else if (name.matches("(?i)move|playerMove|play")) {
            return 3;
        } else if (isHelper(method)) {
            return 0;
        } else if (isSmart(name) || isStupid(name)) {
            return 1;
        }
        return MOVE.matcher(name).find() ? 2 : 0;
    }
}
