import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;

/** Lists the expressions that are worth passing where some type is wanted. */
final class GauntletValues {
    /** How many objects of the student's may be nested in one expression. */
    static final int DEPTH = 2;

    private static final int MAX_COMBINATIONS = 200;
    private static final int MAX_STRINGS = 10;

    /** A typical starting size, for a constructor that rejects a pile too small to start a game. */
    private static final int USUAL_PILE = 50;

    private final GauntletProject project;

    /** The user's arguments. If there are any, they take the place of our own constants. */
    private final List<String> words;

    /** The short strings in the player's class, of which one may name a mode. */
    private final Set<String> strings = new LinkedHashSet<>(Arrays.asList("Computer"));

    GauntletValues(GauntletProject project, Class<?> player, List<String> words)
            throws IOException {
        this.project = project;
        this.words = words;
        for (Class<?> type = player; project.owns(type); type = type.getSuperclass()) {
            for (String literal : GauntletBytecode.of(type.getName()).literals) {
                if (words.isEmpty()
                        && literal.matches("\\w{1,15}")
                        && strings.size() < MAX_STRINGS) {
                    strings.add(literal);
                }
            }
        }
    }

    /** The expressions of a type, with the likeliest first. */
    List<GauntletValue> of(Class<?> type, int depth) {
        List<GauntletValue> values = new ArrayList<>();
        if (GauntletValue.isNumber(type)) {
            values.add(GauntletValue.pile(type));
        }
        values.addAll(constants(type));
        if (type == int.class && depth < DEPTH) {
            values.add(madeUp(5, new GauntletValue("" + USUAL_PILE, type, pile -> USUAL_PILE)));
        } else if (type == Random.class) {
            values.add(new GauntletValue("new Random()", type, pile -> new Random()));
        } else if (type == Scanner.class) {
            values.add(new GauntletValue("keyboard", type, pile -> new Scanner(System.in)));
        } else if (project.owns(type) && depth > 0) {
            for (Class<?> subtype : project.classes) {
                if (type.isAssignableFrom(subtype)) {
                    values.addAll(objects(subtype, depth));
                }
            }
        }
        if (values.isEmpty() && !type.isPrimitive()) {
            values.add(madeUp(5, new GauntletValue("null", Object.class, pile -> null)));
        }
        return values;
    }

    /** The constructor calls that make an object of exactly this type. */
    List<GauntletValue> objects(Class<?> type, int depth) {
        List<GauntletValue> values = new ArrayList<>();
        for (Constructor<?> constructor : GauntletProject.constructorsOf(type)) {
            List<List<GauntletValue>> slots = new ArrayList<>();
            for (Class<?> parameter : constructor.getParameterTypes()) {
                slots.add(of(parameter, depth - 1));
            }
            for (List<GauntletValue> arguments : combinations(slots)) {
                values.add(new GauntletValue(constructor, arguments));
            }
        }
        return values;
    }

    /** The constants of a type, any of which may choose a mode. */
    List<GauntletValue> constants(Class<?> type) {
        List<GauntletValue> values = new ArrayList<>();
        for (String word : words.isEmpty() ? usualWords(type) : new LinkedHashSet<>(words)) {
            GauntletValue value = constant(type, word);
            if (value != null) {
                if (!words.isEmpty()) {
                    value.words.add(word);
                }
                value.isOpenEnded = GauntletValue.isNumber(type) || type == char.class;
                values.add(madeUp(1, value));
            }
        }
        if (type == String.class) {
            for (String text : strings) {
                GauntletValue value = constant(type, text);
                value.isOpenEnded = true;
                // "Computer" stands for the player's name, so it does not count as a guessed mode.
                values.add(text.equals("Computer") ? costing(1, value) : madeUp(2, value));
            }
        }
        return values;
    }

    private static List<String> usualWords(Class<?> type) {
        List<String> usual = new ArrayList<>();
        if (type.isEnum()) {
            for (Field field : GauntletProject.sorted(type.getFields())) {
                usual.add(field.getName());
            }
        } else if (type == char.class) {
            Collections.addAll(usual, "s", "S");
        } else if (type != String.class) {
            Collections.addAll(usual, "2", "1", "0", "true", "false");
        }
        return usual;
    }

    /** A word as a constant of this type, or null if it is none. */
    private static GauntletValue constant(Class<?> type, String word) {
        if (type.isEnum()) {
            // Reading the constant runs the enum's initialiser, so it is put off until a trial.
            for (Field field : type.getFields()) {
                if (field.isEnumConstant() && field.getName().equalsIgnoreCase(word)) {
                    String text = type.getSimpleName() + "." + field.getName();
                    return new GauntletValue(
                            text, type, pile -> GauntletArguments.read(type, word));
                }
            }
            return null;
        }
        Object value = GauntletArguments.read(type, word);
        String quote = type == String.class ? "\"" : type == char.class ? "'" : "";
        return value == null ? null : new GauntletValue(quote + word + quote, type, pile -> value);
    }

    private static GauntletValue costing(int cost, GauntletValue value) {
        value.cost = cost;
        return value;
    }

    /** Marks a constant as one of our own choosing, unless the user gave it. */
    private static GauntletValue madeUp(int cost, GauntletValue value) {
        value.constants = value.words.isEmpty() ? 1 : 0;
        return costing(cost, value);
    }

    /** The cheapest combinations of one value from each slot. */
    static List<List<GauntletValue>> combinations(List<List<GauntletValue>> slots) {
        List<List<GauntletValue>> found = Collections.singletonList(Collections.emptyList());
        for (List<GauntletValue> slot : slots) {
            List<List<GauntletValue>> longer = new ArrayList<>();
            for (List<GauntletValue> start : found) {
                for (GauntletValue value : slot) {
                    List<GauntletValue> combination = new ArrayList<>(start);
                    combination.add(value);
                    longer.add(combination);
                }
            }
            longer.sort(Comparator.comparingInt(GauntletValues::cost));
            found = longer.subList(0, Math.min(longer.size(), MAX_COMBINATIONS));
        }
        return found;
    }

    /**
     * The total cost of some values. Code seldom needs the pile's size twice, so a second use costs
     * more than a constant does.
     */
    static int cost(List<GauntletValue> values) {
        int cost = 0;
        int piles = 0;
        for (GauntletValue value : values) {
            cost += value.cost;
            piles += value.piles;
        }
        return cost + 3 * Math.max(0, piles - 1);
    }
}
