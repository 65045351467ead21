import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Tells from a player's fields whether it could remember anything from one move to the next. */
final class GauntletFields {
    private static final String OURS =
            "Gauntlet(Arguments|Binding|Bridge|Course|Fields|Nim|Pile|Signature|Spaces|Tail)(\\$.*)?"
                    + "|ElephantsAndRhinos|CombinatorialGame";
    private static final List<Class<?>> VALUES = Arrays.asList(String.class, Boolean.class,
            Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class,
            Double.class);

    private GauntletFields() {}

    /**
     * Whatever outlasts a move hangs from the player itself, from an enum's constant or from a
     * static field. So it is enough that all those fields are final and hold plain values.
     */
    static boolean canRemember(Class<?> player) {
        try {
            Path root = Paths.get(player.getProtectionDomain().getCodeSource().getLocation().toURI());
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : (Iterable<Path>) files::iterator) {
                    String path = root.relativize(file).toString();
                    String name = path.replaceAll("\\.class$", "").replaceAll("[/\\\\]", ".");
                    if (path.endsWith(".class") && !name.matches(OURS)
                            && hasMemory(Class.forName(name, false, player.getClassLoader()), player)) {
                        return true;
                    }
                }
            }
            // A superclass from the JDK has fields that the walk does not meet.
            Class<?> base = player;
            while (base.getClassLoader() == player.getClassLoader()) {
                base = base.getSuperclass();
            }
            return base != Object.class;
        } catch (IOException | URISyntaxException | ClassNotFoundException | LinkageError unknown) {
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
