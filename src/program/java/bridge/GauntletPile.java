import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A student's own class for the pile: how to make one of any size, and read its size back. */
final class GauntletPile {
    /** A size that no constant is likely to equal. */
    private static final int SAMPLE = 77;

    private final Constructor<?> constructor;
    private final List<Field> sizes;

    GauntletPile(Class<?> type) throws Exception {
        constructor = constructorOf(type);
        constructor.setAccessible(true);
        Object sample = construct(SAMPLE);
        List<Field> holding = new ArrayList<>();
        for (Field field : counters(type)) {
            field.setAccessible(true);
            if (field.get(sample).equals(SAMPLE) && constructor.getParameterCount() > 0) {
                holding.add(field);
            }
        }
        // A pile that draws its own size does not show which field holds it.
        sizes = !holding.isEmpty() ? holding
                : GauntletNim.narrowed(counters(type), field -> GauntletSignature.namesSize(field.getName()));
        if (holding.isEmpty() && sizes.size() > 1) {
            throw new GauntletBridge.CannotStart("it is not clear which field of "
                    + type.getSimpleName() + " holds the number of marbles");
        }
        sizes.forEach(field -> field.setAccessible(true));
    }

    /** Whether this is a class of the student's that could hold a number of marbles. */
    static boolean fits(Class<?> type) {
        return type.getClassLoader() == GauntletPile.class.getClassLoader()
                && !type.isEnum() && !Modifier.isAbstract(type.getModifiers())
                && !counters(type).isEmpty() && constructorOf(type) != null;
    }

    /** One that takes only numbers, and one number if it can. */
    private static Constructor<?> constructorOf(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> Arrays.stream(one.getParameterTypes()).allMatch(GauntletSignature::isNumber))
                .min(Comparator.comparing(one -> one.getParameterCount() == 1 ? -1 : one.getParameterCount()))
                .orElse(null);
    }

    private static List<Field> counters(Class<?> type) {
        List<Field> fields = new ArrayList<>(Arrays.asList(type.getDeclaredFields()));
        fields.removeIf(field -> !GauntletSignature.isNumber(field.getType()) || field.getType() == long.class
                || Modifier.isFinal(field.getModifiers()) && Modifier.isStatic(field.getModifiers()));
        return fields;
    }

    private Object construct(int marbles) throws Exception {
        Object[] values = new Object[constructor.getParameterCount()];
        Arrays.fill(values, marbles);
        return GauntletArguments.create(constructor, values);
    }

    /** A new pile. Its constructor may refuse sizes that no game starts from, so the size is set. */
    Object of(int marbles) throws Exception {
        Object pile = construct(SAMPLE);
        for (Field field : sizes) {
            field.set(pile, marbles);
        }
        return pile;
    }

    /** How many marbles have gone from a pile that had this many. */
    int taken(Object pile, int marbles) throws IllegalAccessException {
        for (Field field : sizes) {
            if (!field.get(pile).equals(marbles)) {
                return marbles - (Integer) field.get(pile);
            }
        }
        return 0;
    }
}
