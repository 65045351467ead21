import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/**
 * Saves the initial values of the student's static fields, so that one trial cannot affect the
 * next.
 */
final class GauntletStatics {
    private static final long LIMIT_MILLIS = 2_000;

    private final Map<Field, Object> values = new HashMap<>();

    /** Runs each class's static initialiser, and saves the values that result. */
    GauntletStatics(GauntletProject project, GauntletGuard guard) {
        for (Class<?> type : project.classes) {
            try {
                values.putAll(guard.run(() -> valuesIn(project, type), LIMIT_MILLIS));
            } catch (GauntletGuard.Stuck | ExecutionException unusable) {
                // Any call that needs this class will fail in its own trial, and say why.
            }
        }
    }

    private static Map<Field, Object> valuesIn(GauntletProject project, Class<?> type)
            throws IllegalAccessException {
        Map<Field, Object> values = new HashMap<>();
        for (Field field : project.fieldsOf(type, true)) {
            if (!Modifier.isFinal(field.getModifiers())) {
                values.put(field, field.get(null));
            }
        }
        return values;
    }

    /** Resets the static fields to their initial values. */
    void restore() throws IllegalAccessException {
        for (Map.Entry<Field, Object> entry : values.entrySet()) {
            entry.getKey().set(null, entry.getValue());
        }
    }
}
