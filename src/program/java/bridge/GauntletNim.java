import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Plays Nim through a student's class, or else runs the file's main method. */
final class GauntletNim extends GauntletBridge {
    private static final String NOT_A_PLAYER = "(?i).*(human|user|person|stupid|dumb|pile|test).*";

    /** The file's classes, the one that it is named after first. */
    private final List<Class<?>> classes = new ArrayList<>();
    private final String[] arguments;
    private GauntletBinding binding;

    private GauntletNim(String[] words) throws ClassNotFoundException {
        for (String name : words[0].split(",")) {
            classes.add(load(name));
        }
        for (int index = 0; index < classes.size(); index++) {
            classes.addAll(Arrays.asList(classes.get(index).getDeclaredClasses()));
        }
        arguments = Arrays.copyOfRange(words, 1, words.length);
    }

    /** Takes the names of the file's classes, joined by commas, and then the player's arguments. */
    public static void main(String[] words) throws Throwable {
        GauntletNim bridge = new GauntletNim(words);
        Class<?> first = bridge.classes.get(0);
        Method main = GauntletSignature.methodsOf(first).stream()
                .filter(method -> method.getName().equals("main") && method.getParameterCount() <= 1)
                .max((one, other) -> one.getParameterCount() - other.getParameterCount()).orElse(null);
        boolean isBound = Boolean.getBoolean("gauntlet.readsLines")
                ? GauntletSignature.hasPlainMove(first)
                : bridge.candidates().stream().anyMatch(type -> type != first || isPlayerByName(type))
                        || GauntletSignature.hasPlainMove(first);
        if (main == null || isBound) {
            bridge.serve();
            return;
        }
        try {
            Object self = Modifier.isStatic(main.getModifiers())
                    ? null : GauntletArguments.construct(first, new String[0]);
            main.invoke(self, main.getParameterCount() == 0 ? new Object[0] : new Object[] {bridge.arguments});
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static boolean isPlayerByName(Class<?> type) {
        return type.getSimpleName().matches("(?i).*(smart|computer|player).*");
    }

    /** The classes that could be the player, narrowed down as far as their names allow. */
    private List<Class<?>> candidates() {
        List<Class<?>> found = classes.stream()
                .filter(type -> !GauntletSignature.of(type).isEmpty()).collect(Collectors.toList());
        found = narrowed(found, type -> arguments.length > 0 && type.getSimpleName().equals(arguments[0]));
        found = narrowed(found, type -> type.getSimpleName().matches("(?i)(?!.*(not|non|un).*smart).*smart.*"));
        found = narrowed(found, type -> type == classes.get(0) && GauntletSignature.hasPlainMove(type));
        found = narrowed(found, type -> !type.getSimpleName().matches(NOT_A_PLAYER));
        return narrowed(found, GauntletNim::isPlayerByName);
    }

    /** Those that pass the test, or all of them if none does. */
    static <T> List<T> narrowed(List<T> all, Predicate<T> test) {
        List<T> some = all.stream().filter(test).collect(Collectors.toList());
        return some.isEmpty() ? all : some;
    }

    private GauntletBinding bind() throws Exception {
        List<Class<?>> found = candidates();
        String file = System.getProperty("gauntlet.file");
        if (found.isEmpty()) {
            throw new CannotStart(file + " has no class with a method that takes the pile or its size");
        } else if (found.size() > 1) {
            String names = found.stream().map(Class::getSimpleName).collect(Collectors.joining(", "));
            throw new CannotStart("any of these classes could be the player: " + names
                    + "\nname one, as in " + file + ":" + found.get(0).getSimpleName());
        }
        boolean isNamed = arguments.length > 0 && found.get(0).getSimpleName().equals(arguments[0]);
        String[] rest = Arrays.copyOfRange(arguments, isNamed ? 1 : 0, arguments.length);
        return new GauntletBinding(found.get(0), rest, file + ":" + (isNamed ? arguments[0] + "," : ""));
    }

    @Override
    String reply(String[] request) throws Exception {
        if (binding == null) {
            binding = bind();
            note("binding", binding.toString());
        }
        return asReply(binding.move(Integer.parseInt(request[2])), binding.type, request);
    }
}
