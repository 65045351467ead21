import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** An expression that we could pass to the student's code, such as 2 or new Pile(pile). */
final class GauntletValue {
    /** Evaluates an expression that has no parts. */
    interface Leaf {
        Object make(int pile) throws Exception;
    }

    /** What an expression is evaluated with: the pile's size, and the objects made so far. */
    static final class Scope {
        final int pile;
        final Map<String, Object> objects = new HashMap<>();

        Scope(int pile) {
            this.pile = pile;
        }
    }

    /** The expression as Java source. */
    final String text;

    final Class<?> type;

    /** How often the pile's size occurs in it. */
    int piles;

    /** How many constants in it were chosen by the search, and not by the user. */
    int constants;

    /** Whether it contains a number or a text as a mode. Only a few such values can be tried. */
    boolean isOpenEnded;

    /** How unlikely the expression is to be right. Cheaper expressions are tried first. */
    int cost;

    /** The user's arguments that occur in it, in order. */
    final List<String> words = new ArrayList<>();

    private Leaf leaf;
    private Constructor<?> constructor;
    private List<GauntletValue> arguments = new ArrayList<>();

    GauntletValue(String text, Class<?> type, Leaf leaf) {
        this.text = text;
        this.type = type;
        this.leaf = leaf;
    }

    GauntletValue(Constructor<?> constructor, List<GauntletValue> arguments) {
        this.type = constructor.getDeclaringClass();
        this.text = "new " + type.getSimpleName() + listed(arguments);
        this.constructor = constructor;
        this.arguments = arguments;
        cost = 1;
        for (GauntletValue argument : arguments) {
            piles += argument.piles;
            constants += argument.constants;
            isOpenEnded |= argument.isOpenEnded;
            cost += argument.cost;
            words.addAll(argument.words);
        }
    }

    /** The pile's size, as a number of this type. */
    static GauntletValue pile(Class<?> type) {
        GauntletValue value = new GauntletValue("pile", type, pile -> number(type, pile));
        value.piles = 1;
        return value;
    }

    static boolean isNumber(Class<?> type) {
        return type == int.class
                || type == Integer.class
                || type == long.class
                || type == Long.class
                || type == double.class;
    }

    private static Object number(Class<?> type, int value) {
        // Reflection widens an Integer to a long or a double, but not to a Long.
        if (type == Long.class) {
            return Long.valueOf(value);
        }
        return value;
    }

    /**
     * Evaluates the expression. Equal expressions in one scope give the same object, so the pile
     * that the player changes is the pile that we read.
     */
    Object make(Scope scope) throws Exception {
        if (leaf != null) {
            return leaf.make(scope.pile);
        }
        Object made = scope.objects.get(text);
        if (made == null) {
            made = constructor.newInstance(makeAll(arguments, scope));
            scope.objects.put(text, made);
        }
        return made;
    }

    static Object[] makeAll(List<GauntletValue> values, Scope scope) throws Exception {
        Object[] objects = new Object[values.size()];
        for (int index = 0; index < objects.length; index++) {
            objects[index] = values.get(index).make(scope);
        }
        return objects;
    }

    /**
     * How often the pile's size occurs in the expression, not counting the objects in known. Adds
     * the expression's own objects to known.
     */
    int pilesBesides(Set<String> known) {
        if (constructor == null) {
            return piles;
        } else if (!known.add(text)) {
            return 0;
        }
        return arguments.stream().mapToInt(argument -> argument.pilesBesides(known)).sum();
    }

    /** Adds the classes that the expression instantiates. */
    void addClassesTo(List<Class<?>> classes) {
        if (constructor != null) {
            classes.add(type);
        }
        for (GauntletValue argument : arguments) {
            argument.addClassesTo(classes);
        }
    }

    /** Formats an argument list, such as (2, pile). */
    static String listed(List<GauntletValue> values) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (GauntletValue value : values) {
            text.add(value.text);
        }
        return text.toString();
    }
}
