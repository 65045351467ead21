import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Comparator;

/** Passes a player's arguments, such as the 1.5 and 2 of Bot.java:1.5,2, to its constructor. */
final class GauntletArguments {
    private GauntletArguments() {}

    /**
     * Makes an object with a constructor that accepts the words. A constructor that takes numbers
     * is preferred to one that takes text.
     */
    static Object construct(Class<?> type, String[] words) throws Exception {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(
                constructors,
                Comparator.comparing(GauntletArguments::stringParameterCount)
                        .thenComparing(Object::toString));
        for (Constructor<?> constructor : constructors) {
            Object[] values = read(constructor.getParameterTypes(), words);
            if (values != null && !constructor.isSynthetic()) {
                constructor.setAccessible(true);
                return create(constructor, values);
            }
        }
        String wanted =
                words.length == 0 ? "without arguments" : "that takes " + String.join(", ", words);
        throw new GauntletBridge.CannotStart(type.getName() + " needs a constructor " + wanted);
    }

    /** Calls a constructor. If it throws, it would in every game, so the player cannot start. */
    static Object create(Constructor<?> constructor, Object[] values) throws Exception {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException | LinkageError failure) {
            throw new GauntletBridge.CannotStart(
                    "making a "
                            + constructor.getDeclaringClass().getName()
                            + " failed: "
                            + GauntletBridge.describe(failure));
        }
    }

    private static long stringParameterCount(Constructor<?> constructor) {
        return Arrays.stream(constructor.getParameterTypes()).filter(String.class::equals).count();
    }

    /** The words as values of these types, or null if they do not fit. */
    private static Object[] read(Class<?>[] types, String[] words) {
        Object[] values = new Object[words.length];
        for (int index = 0; index < words.length && types.length == words.length; index++) {
            values[index] = read(types[index], words[index]);
        }
        return types.length != words.length || Arrays.asList(values).contains(null) ? null : values;
    }

    /** The word as a value of this type, or null if it is none. */
    static Object read(Class<?> type, String word) {
        try {
            if (type == int.class || type == Integer.class) {
                return Integer.valueOf(word);
            } else if (type == long.class || type == Long.class) {
                return Long.valueOf(word);
            } else if (type == double.class || type == Double.class) {
                return Double.valueOf(word);
            } else if (type == float.class || type == Float.class) {
                return Float.valueOf(word);
            } else if (type == boolean.class || type == Boolean.class) {
                return word.matches("(?i)true|false") ? Boolean.valueOf(word) : null;
            } else if (type == char.class || type == Character.class) {
                return word.length() == 1 ? word.charAt(0) : null;
            } else if (type.isEnum()) {
                return Arrays.stream(type.getEnumConstants())
                        .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(word))
                        .findFirst()
                        .orElse(null);
            }
            return type == String.class ? word : null;
        } catch (NumberFormatException misfit) {
            return null;
        }
    }
}
