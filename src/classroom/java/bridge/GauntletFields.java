import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** Tells from a player's fields whether it could remember anything from one move to the next. */
final class GauntletFields {
    private static final List<Class<?>> VALUES =
            Arrays.asList(
                    String.class,
                    Boolean.class,
                    Byte.class,
                    Character.class,
                    Short.class,
                    Integer.class,
                    Long.class,
                    Float.class,
                    Double.class);

    private GauntletFields() {}

    /**
     * Whether the player could keep state between moves. Such state must be reachable from the
     * player object, an enum constant or a static field. So there is none if all those fields are
     * final and hold immutable values.
     */
    static boolean canRemember(Class<?> player) {
        try {
            for (String name : GauntletClassFiles.names()) {
                if (hasMemory(Class.forName(name, false, player.getClassLoader()), player)) {
                    return true;
                }
            }
            // The loop above does not see the fields of a superclass from the JDK.
            Class<?> base = player;
            while (base.getClassLoader() == player.getClassLoader()) {
                base = base.getSuperclass();
            }
            return base != Object.class;
        } catch (IOException | ClassNotFoundException | LinkageError unknown) {
            return true;
        }
    }

    private static boolean hasMemory(Class<?> type, Class<?> player) {
        boolean outlastsMoves = type.isAssignableFrom(player) || Enum.class.isAssignableFrom(type);
        for (Field field : type.getDeclaredFields()) {
            boolean lasts = outlastsMoves || Modifier.isStatic(field.getModifiers());
            if (lasts && !field.isSynthetic() && !isConstant(field)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        return Modifier.isFinal(field.getModifiers())
                && (type.isPrimitive() || type.isEnum() || VALUES.contains(type));
    }
}
