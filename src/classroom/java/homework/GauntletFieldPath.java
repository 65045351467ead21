import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A path of at most two fields, at which a value can be read or written. An empty path stands for
 * the call's result.
 */
final class GauntletFieldPath {
    /** The root of a path that starts at a static field. */
    static final int STATIC = -1;

    /** Which of a call's objects the path starts at: the player, an argument or the result. */
    final int root;

    final List<Field> path;

    GauntletFieldPath(int root, Field... path) {
        this.root = root;
        this.path = Arrays.asList(path);
    }

    /** The paths to a type's fields, and to the fields of the student's objects that those hold. */
    static List<GauntletFieldPath> within(GauntletProject project, Class<?> type, int root) {
        List<GauntletFieldPath> places = new ArrayList<>();
        for (Field outer : project.fieldsOf(type, root == STATIC)) {
            if (root == STATIC && outer.getDeclaringClass() != type) {
                continue;
            }
            if (root != STATIC || !Modifier.isFinal(outer.getModifiers())) {
                places.add(new GauntletFieldPath(root, outer));
            }
            if (!outer.getType().isEnum()) {
                for (Field inner : project.fieldsOf(outer.getType(), false)) {
                    places.add(new GauntletFieldPath(root, outer, inner));
                }
            }
        }
        return places;
    }

    /** The last field of the path. */
    Field field() {
        return path.get(path.size() - 1);
    }

    /** The value at this path, or null if the path leads through a null. */
    Object get(Object[] objects) throws IllegalAccessException {
        return follow(objects, path.size());
    }

    void set(Object[] objects, Object value) throws IllegalAccessException {
        field().set(follow(objects, path.size() - 1), value);
    }

    private Object follow(Object[] objects, int steps) throws IllegalAccessException {
        Object object = root == STATIC ? null : objects[root];
        for (Field field : path.subList(0, steps)) {
            if (object == null && !Modifier.isStatic(field.getModifiers())) {
                return null;
            }
            object = field.get(object);
        }
        return object;
    }

    @Override
    public String toString() {
        if (path.isEmpty()) {
            return "its result";
        }
        StringBuilder text = new StringBuilder(path.get(0).getDeclaringClass().getSimpleName());
        for (Field field : path) {
            text.append('.').append(field.getName());
        }
        return text.toString();
    }
}
