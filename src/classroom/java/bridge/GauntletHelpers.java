import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Answers the grader's questions about the static methods that the course asks for. */
final class GauntletHelpers {
    private final List<Method> methods = new ArrayList<>();

    /** The helpers by name. Searching on each request would take longer than the call. */
    private final Map<String, Method> found = new HashMap<>();

    GauntletHelpers(Class<?> player) {
        for (Class<?> type = player; type != null; type = type.getSuperclass()) {
            Method[] declared = type.getDeclaredMethods();
            Arrays.sort(declared, Comparator.comparing(Method::toString));
            methods.addAll(Arrays.asList(declared));
        }
    }

    /**
     * A request is "cells NAME" or "list NAME", and then a board. Without a board it asks only
     * whether the method is there, and the reply is "found", or "missing" with any near match.
     */
    String reply(String[] request) throws Exception {
        boolean takesIndex = request[0].equals("cells");
        String name = request[1];
        if (!found.containsKey(name)) {
            Method nearest = nearest(name, takesIndex);
            if (nearest == null) {
                return "missing";
            }
            List<String> differences = differences(nearest, name, takesIndex);
            if (!differences.isEmpty()) {
                return "missing Your "
                        + signature(nearest)
                        + " is close, but "
                        + String.join(", and ", differences)
                        + ".";
            }
            nearest.setAccessible(true);
            found.put(name, nearest);
        }
        if (request.length == 2) {
            return "found";
        }
        Method helper = found.get(name);
        ElephantsAndRhinos position = ElephantsAndRhinos.parse(request[2]);
        return takesIndex ? atEachCell(helper, position) : sorted(helper.invoke(null, position));
    }

    /** The method that differs least from the helper of this name, or null if none is near. */
    private Method nearest(String name, boolean takesIndex) {
        Method nearest = null;
        for (Method method : methods) {
            if (editDistance(method.getName(), name) <= 2
                    && (nearest == null
                            || differences(method, name, takesIndex).size()
                                    < differences(nearest, name, takesIndex).size())) {
                nearest = method;
            }
        }
        return nearest;
    }

    /** The ways in which a method differs from the required helper. Empty if it matches. */
    private static List<String> differences(Method method, String name, boolean takesIndex) {
        List<String> differences = new ArrayList<>();
        if (!method.getName().equals(name)) {
            differences.add("the name must be spelt " + name);
        }
        if (!Modifier.isStatic(method.getModifiers())) {
            differences.add("it is not static");
        }
        Class<?>[] parameters = method.getParameterTypes();
        if (parameters.length != (takesIndex ? 2 : 1)
                || !parameters[0].isAssignableFrom(ElephantsAndRhinos.class)
                || (takesIndex && !isIndex(parameters[1]))) {
            differences.add(
                    "it must take "
                            + (takesIndex
                                    ? "the position, and then the index"
                                    : "the position alone"));
        }
        if (!hasRightResult(method, takesIndex)) {
            String right = takesIndex ? "boolean" : "ArrayList<Integer>";
            differences.add(
                    "it returns " + simple(method.getGenericReturnType()) + " and not " + right);
        }
        return differences;
    }

    private static boolean isIndex(Class<?> type) {
        return type == int.class || type == Integer.class || type == long.class;
    }

    private static boolean hasRightResult(Method method, boolean takesIndex) {
        Class<?> result = method.getReturnType();
        if (takesIndex) {
            return result == boolean.class || result.isAssignableFrom(Boolean.class);
        }
        boolean isList =
                Collection.class.isAssignableFrom(result)
                        || result.isAssignableFrom(ArrayList.class);
        return isList
                && !simple(method.getGenericReturnType())
                        .matches(".*<(String|Character|Boolean|Double)>");
    }

    private static String signature(Method method) {
        StringJoiner text = new StringJoiner(", ", method.getName() + "(", ")");
        for (Type parameter : method.getGenericParameterTypes()) {
            text.add(simple(parameter));
        }
        return text.toString();
    }

    /** A type as students write it, without packages. */
    private static String simple(Type type) {
        return type.getTypeName().replaceAll("\\w+\\.", "");
    }

    /** The Levenshtein distance, ignoring case. */
    private static int editDistance(String first, String second) {
        String one = first.toLowerCase(Locale.ROOT);
        String other = second.toLowerCase(Locale.ROOT);
        int[][] distance = new int[one.length() + 1][other.length() + 1];
        for (int row = 0; row <= one.length(); row++) {
            for (int column = 0; column <= other.length(); column++) {
                if (row == 0 || column == 0) {
                    distance[row][column] = row + column;
                    continue;
                }
                int change = one.charAt(row - 1) == other.charAt(column - 1) ? 0 : 1;
                int shorter = Math.min(distance[row - 1][column], distance[row][column - 1]);
                distance[row][column] =
                        Math.min(distance[row - 1][column - 1] + change, shorter + 1);
            }
        }
        return distance[one.length()][other.length()];
    }

    private static String atEachCell(Method helper, ElephantsAndRhinos position) throws Exception {
        StringBuilder answers = new StringBuilder();
        for (int cell = 0, size = position.getSpaces().size(); cell < size; cell++) {
            try {
                answers.append((Boolean) helper.invoke(null, position, cell) ? 't' : 'f');
            } catch (InvocationTargetException failure) {
                throw new GauntletBridge.Refusal(
                        "at index " + cell + ", " + GauntletBridge.describe(failure));
            }
        }
        return "[" + answers + "]";
    }

    private static String sorted(Object cells) throws GauntletBridge.Refusal {
        if (!(cells instanceof Collection)) {
            throw new GauntletBridge.Refusal("it returned " + (cells == null ? "null" : "no list"));
        }
        Object[] array = ((Collection<?>) cells).toArray();
        Arrays.sort(array);
        return Arrays.toString(array);
    }
}
