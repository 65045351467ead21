import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Random;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds getSpaces() against a plain ArrayList, in every method that this JDK has. */
public final class SpacesTest {
    private static final String[] CELLS = {"E", "R", " "};

    private SpacesTest() {}

    public static void main(String[] arguments) throws Exception {
        checkNoMethodIsMissed();
        List<Method> methods = new ArrayList<>(Arrays.asList(ArrayList.class.getMethods()));
        methods.removeIf(
                method ->
                        method.getDeclaringClass() == Object.class
                                || Modifier.isStatic(method.getModifiers()));
        methods.sort(Comparator.comparing(Method::toString));
        int calls = 0;
        for (long seed = 0; seed < 10_000; seed++) {
            Random random = new Random(seed);
            ArrayList<String> start = cells(random);
            ElephantsAndRhinos position = new ElephantsAndRhinos(start);
            List<Object> plain = transcript(new ArrayList<>(start), methods, seed);
            List<Object> shared = transcript(position.getSpaces(), methods, seed);
            check(plain.equals(shared), "seed " + seed + ":\n" + plain + "\n" + shared);
            check(start.equals(position.getSpaces()), "seed " + seed + " changed the position");
            check(
                    Arrays.equals(serialised(start), serialised(position.getSpaces())),
                    "serialising");
            calls += plain.size() / 2;
        }
        System.out.println(calls + " calls agreed");
    }

    /** Only ArrayList's own methods can read its array. Those that it inherits call these. */
    private static void checkNoMethodIsMissed() throws NoSuchMethodException {
        Class<?> spaces = new ElephantsAndRhinos(new ArrayList<>()).getSpaces().getClass();
        for (Method method : ArrayList.class.getDeclaredMethods()) {
            if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
                spaces.getDeclaredMethod(method.getName(), method.getParameterTypes());
            }
        }
    }

    /** All that comes of some calls. Views and iterators are kept, and used after later calls. */
    private static List<Object> transcript(ArrayList<String> list, List<Method> methods, long seed)
            throws Exception {
        Random random = new Random(~seed);
        List<Object> seen = new ArrayList<>();
        List<Object> results = new ArrayList<>();
        for (int call = random.nextInt(5); call >= 0; call--) {
            Method method = methods.get(random.nextInt(methods.size()));
            Object[] arguments =
                    Stream.of(method.getParameterTypes())
                            .map(type -> argument(type, random, seen))
                            .toArray();
            seen.add(method.getName());
            try {
                results.add(method.invoke(list, arguments));
            } catch (InvocationTargetException thrown) {
                seen.add(
                        thrown.getCause().getClass()
                                + (arguments.length == 1 && arguments[0] instanceof Integer
                                        ? thrown.getCause().getMessage()
                                        : ""));
            }
        }
        for (Object result : results) {
            try {
                seen.add(use(result));
            } catch (RuntimeException thrown) {
                seen.add(thrown.getClass());
            }
        }
        ArrayList<String> other = cells(random);
        seen.addAll(
                Arrays.asList(
                        other.equals(list),
                        new LinkedList<>(list).equals(list),
                        new ArrayList<>(list).equals(list),
                        other.addAll(list),
                        other,
                        list.toString()));
        return seen;
    }

    private static Object argument(Class<?> type, Random random, List<Object> seen) {
        String cell = CELLS[random.nextInt(CELLS.length)];
        if (type == int.class) {
            return random.nextInt(7) - 1;
        } else if (type == Object.class) {
            return random.nextInt(4) > 0 ? cell : cells(random);
        } else if (type == Collection.class) {
            return cells(random);
        } else if (type == Object[].class) {
            return new Object[random.nextInt(7)];
        }
        Object[] functions = {
            (Consumer<Object>) seen::add,
            (Predicate<Object>) cell::equals,
            (UnaryOperator<Object>) any -> cell,
            Comparator.comparing(Object::toString),
            (IntFunction<Object[]>) Object[]::new
        };
        return Stream.of(functions)
                .filter(type::isInstance)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no argument of " + type));
    }

    /** Reads a result to its end, and changes the list through it where it can. */
    private static Object use(Object result) {
        List<Object> items = new ArrayList<>();
        if (result instanceof Iterator) {
            Iterator<?> iterator = (Iterator<?>) result;
            items.add(iterator.next());
            iterator.remove();
            iterator.forEachRemaining(items::add);
        } else if (result instanceof Spliterator) {
            ((Spliterator<?>) result).forEachRemaining(items::add);
        } else if (result instanceof Stream) {
            items.addAll(((Stream<?>) result).collect(Collectors.toList()));
        } else if (result instanceof List) {
            items.addAll(Arrays.asList(result.toString(), ((List<?>) result).remove(0)));
        } else if (result instanceof Object[]) {
            items.addAll(Arrays.asList(result.getClass(), Arrays.asList((Object[]) result)));
        } else {
            return result;
        }
        return items;
    }

    private static ArrayList<String> cells(Random random) {
        ArrayList<String> cells = new ArrayList<>();
        for (int left = random.nextInt(6); left > 0; left--) {
            cells.add(CELLS[random.nextInt(CELLS.length)]);
        }
        return cells;
    }

    private static byte[] serialised(Object list) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(list);
        }
        return bytes.toByteArray();
    }

    private static void check(boolean holds, String message) {
        if (!holds) {
            throw new AssertionError(message);
        }
    }
}
