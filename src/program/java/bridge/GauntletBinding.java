import java.io.ByteArrayInputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.stream.Collectors;

/** A class bound to Nim: how the pile's size goes in, and how the move comes out. */
final class GauntletBinding {
    private static final int[] TRIAL_PILES = {10, 21, 40, 64, 97, 5, 2};

    final Class<?> type;
    private final GauntletSignature signature;
    /** A value for each parameter, but for the pile or its size. */
    private final Object[] values;
    private GauntletPile pileClass;
    private Method getter;
    private boolean getterGivesRest;
    private Object player;

    /** The prefix is what the user would type before the arguments. */
    GauntletBinding(Class<?> type, String[] arguments, String prefix) throws Exception {
        this.type = type;
        signature = choose(GauntletSignature.of(type), arguments, prefix);
        values = valuesFor(signature, arguments);
        for (int index = 0; index < values.length; index++) {
            Class<?> parameter = signature.parameters.get(index).getType();
            if (signature.roles.get(index) == GauntletSignature.Role.PILE) {
                pileClass = new GauntletPile(parameter);
            } else if (signature.roles.get(index) == GauntletSignature.Role.TOOL) {
                values[index] = parameter == Random.class ? new Random()
                        : parameter == Scanner.class ? new Scanner(new ByteArrayInputStream(new byte[0]))
                        : GauntletArguments.construct(parameter, new String[0]);
            }
        }
        if (signature.method.getReturnType() == void.class && (pileClass == null || !changesPile())) {
            findGetter();
        }
        player = null;
    }

    private static GauntletSignature choose(List<GauntletSignature> all, String[] arguments, String prefix) throws GauntletBridge.CannotStart {
        List<GauntletSignature> fitting = all.stream().filter(one -> valuesFor(one, arguments) != null).collect(Collectors.toList());
        if (fitting.isEmpty()) {
            GauntletSignature first = all.get(0);
            List<String> modes = new ArrayList<>();
            List<String> examples = new ArrayList<>();
            for (int index = 0; index < first.roles.size(); index++) {
                if (first.roles.get(index) == GauntletSignature.Role.MODE) {
                    Parameter mode = first.parameters.get(index);
                    modes.add(mode.getType().getSimpleName() + " " + mode.getName());
                    examples.add(example(mode.getType()));
                }
            }
            throw new GauntletBridge.CannotStart(modes.isEmpty()
                    ? first + " has no use for " + String.join(", ", arguments)
                    : first + " needs a value for " + String.join(" and ", modes) + ", which is not guessed"
                            + "\npass the one that plays smart, as in " + prefix + String.join(",", examples));
        }
        int fewest = fitting.stream().mapToInt(GauntletSignature::constructorCount).min().orElse(0);
        fitting.removeIf(one -> one.constructorCount() > fewest && all.stream().allMatch(other -> other.method.equals(one.method)));
        if (fitting.size() > 1) {
            throw new GauntletBridge.CannotStart("any of these could make the move: "
                    + fitting.stream().map(Object::toString).collect(Collectors.joining(", ")));
        }
        return fitting.get(0);
    }

    private static String example(Class<?> mode) {
        if (mode.isEnum()) {
            List<Object> constants = Arrays.asList((Object[]) mode.getEnumConstants());
            return GauntletNim.narrowed(constants, one -> one.toString().matches("(?i).*smart.*")).get(0).toString();
        }
        return mode == boolean.class || mode == Boolean.class ? "true" : mode == String.class ? "smart" : "2";
    }

    /** The arguments fill the modes, and the names too if there are enough. Null if they do not fit. */
    private static Object[] valuesFor(GauntletSignature signature, String[] arguments) {
        int spare = arguments.length - signature.count(GauntletSignature.Role.MODE);
        if (spare != 0 && spare != signature.count(GauntletSignature.Role.NAME)) {
            return null;
        }
        Iterator<String> words = Arrays.asList(arguments).iterator();
        Object[] values = new Object[signature.roles.size()];
        for (int index = 0; index < values.length; index++) {
            if (signature.roles.get(index) == GauntletSignature.Role.NAME) {
                values[index] = spare == 0 ? "Computer" : words.next();
            } else if (signature.roles.get(index) == GauntletSignature.Role.MODE) {
                values[index] = GauntletArguments.read(signature.parameters.get(index).getType(), words.next());
                if (values[index] == null) {
                    return null;
                }
            }
        }
        return values;
    }

    private boolean changesPile() throws Exception {
        try {
            return !move(TRIAL_PILES[0]).equals(0);
        } catch (InvocationTargetException failure) {
            return true;
        }
    }

    /** Keeps the getters that a move changes, and that then always tell a legal take, or what it left. */
    private void findGetter() throws Exception {
        List<Method> takes = GauntletSignature.methodsOf(type);
        takes.removeIf(one -> one.getParameterCount() > 0 || !GauntletSignature.isNumber(one.getReturnType()));
        List<Method> rests = new ArrayList<>(takes);
        List<Method> unchanged = new ArrayList<>(takes);
        for (int marbles : TRIAL_PILES) {
            Object[] all = prepare(marbles);
            Map<Method, Long> before = unchanged.stream().collect(Collectors.toMap(one -> one, this::read));
            try {
                invoke(all);
            } catch (InvocationTargetException failure) {
                continue;
            }
            unchanged.removeIf(one -> read(one) != before.get(one));
            takes.removeIf(one -> read(one) < 1 || read(one) > marbles / 2);
            rests.removeIf(one -> read(one) >= marbles || read(one) < marbles - marbles / 2);
        }
        List<Method> found = takes.stream().anyMatch(one -> !unchanged.contains(one)) ? takes : rests;
        found.removeAll(unchanged);
        if (found.size() != 1) {
            throw new GauntletBridge.CannotStart(signature + " returns nothing, and " + (found.isEmpty()
                    ? "no getter then tells a legal move"
                    : "any of these could tell the move: " + found.stream().map(GauntletSignature::describe).collect(Collectors.joining(", "))));
        }
        getter = found.get(0);
        getterGivesRest = found == rests;
    }

    /** What a getter says, or 0 if it throws. */
    private long read(Method one) {
        try {
            return ((Number) one.invoke(player)).longValue();
        } catch (ReflectiveOperationException failure) {
            return 0;
        }
    }

    /** The values for a pile of this size. A player whose constructor takes the pile is made anew. */
    private Object[] prepare(int marbles) throws Exception {
        Object[] all = values.clone();
        Object pile = pileClass == null ? null : pileClass.of(marbles);
        for (int index = 0; index < all.length; index++) {
            GauntletSignature.Role role = signature.roles.get(index);
            if (role == GauntletSignature.Role.PILE || role == GauntletSignature.Role.SIZE) {
                all[index] = role == GauntletSignature.Role.PILE ? pile : (Object) marbles;
                player = index < signature.constructorCount() ? null : player;
            }
        }
        if (player == null && signature.constructor != null) {
            player = GauntletArguments.create(signature.constructor, Arrays.copyOf(all, signature.constructorCount()));
        }
        return all;
    }

    private Object invoke(Object[] all) throws ReflectiveOperationException {
        return signature.method.invoke(player, Arrays.copyOfRange(all, signature.constructorCount(), all.length));
    }

    /** The number of marbles that the player takes. */
    Object move(int marbles) throws Exception {
        Object[] all = prepare(marbles);
        Object result = invoke(all);
        if (getter != null) {
            return getterGivesRest ? marbles - read(getter) : read(getter);
        } else if (pileClass == null) {
            return result;
        }
        // A method that changes the pile may well return what is left of it.
        Object pile = all[signature.roles.indexOf(GauntletSignature.Role.PILE)];
        int taken = pileClass.taken(pile.getClass().isInstance(result) ? result : pile, marbles);
        return taken == 0 && result instanceof Number ? result : (Object) taken;
    }

    @Override
    public String toString() {
        String source = getter != null ? (getterGivesRest ? "the pile less " : "") + GauntletSignature.describe(getter)
                : pileClass == null ? "its result"
                : signature.method.getReturnType() == void.class ? "the pile's change"
                : "the pile's change, or else its result";
        return signature + ", and the move is " + source;
    }
}
