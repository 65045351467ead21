import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One way to ask the student's code for a move: an object, a method, its arguments, and any setter
 * or field to set first.
 */
final class GauntletCall {
    /** A set-up step that passes in the pile or a mode, through a setter or directly to a field. */
    static final class Step {
        /** Null if the value goes into a field. */
        final Method setter;

        final GauntletFieldPath place;
        final GauntletValue value;

        Step(Method setter, GauntletFieldPath place, GauntletValue value) {
            this.setter = setter;
            this.place = place;
            this.value = value;
        }

        void take(Object[] objects, GauntletValue.Scope scope) throws Exception {
            if (setter != null) {
                setter.invoke(objects[0], value.make(scope));
            } else {
                place.set(objects, value.make(scope));
            }
        }

        @Override
        public String toString() {
            return setter != null
                    ? setter.getName() + "(" + value.text + ")"
                    : place + " = " + value.text;
        }
    }

    /**
     * Where to read the move after a call, and whether that number is the marbles taken or left.
     */
    static final class MoveSource {
        final GauntletFieldPath place;
        final boolean isWhatIsLeft;

        MoveSource(GauntletFieldPath place, boolean isWhatIsLeft) {
            this.place = place;
            this.isWhatIsLeft = isWhatIsLeft;
        }

        boolean isResult() {
            return place.path.isEmpty();
        }

        /**
         * The number of marbles taken. A value that is not a whole number is returned unchanged.
         */
        Object move(Object[] objects, int pile) throws IllegalAccessException {
            Object found = place.get(objects);
            if (!(found instanceof Number)) {
                return found;
            }
            long number = ((Number) found).longValue();
            if (number != ((Number) found).doubleValue()) {
                return found;
            }
            return isWhatIsLeft ? pile - number : number;
        }

        /** A clause that follows the call, or nothing if the move is simply its result. */
        @Override
        public String toString() {
            if (isWhatIsLeft) {
                return " (" + place + " is what it leaves)";
            }
            return isResult() ? "" : " (" + place + " is what it takes)";
        }
    }

    final Class<?> type;
    final Method method;

    /** The player, which is null for a static method, and then the method's arguments. */
    final List<GauntletValue> values;

    /** Passes in the pile before each move. Null if a constructor or the method takes the pile. */
    final Step pileStep;

    /** Sets the mode, once for each new player object. Null if no mode is set. */
    final Step modeStep;

    /** Every place where this call might leave its move. */
    final List<MoveSource> sources;

    /** The player object. It is reused for the next move, unless its constructor takes the pile. */
    private Object player;

    private boolean hasPlayer;

    GauntletCall(
            Class<?> type,
            Method method,
            List<GauntletValue> values,
            Step pileStep,
            Step modeStep,
            List<MoveSource> sources) {
        this.type = type;
        this.method = method;
        this.values = values;
        this.pileStep = pileStep;
        this.modeStep = modeStep;
        this.sources = sources;
    }

    /** The same call, with this set-up. */
    GauntletCall with(Step pile, Step mode) {
        return new GauntletCall(type, method, values, pile, mode, sources);
    }

    /** Makes the next move start with a new player. */
    void forgetPlayer() {
        player = null;
        hasPlayer = false;
    }

    /** Sets up a call. Returns the player and the arguments, with room for the result. */
    Object[] prepare(int pile) throws Exception {
        GauntletValue.Scope scope = new GauntletValue.Scope(pile);
        boolean isNew = !hasPlayer || values.get(0).piles > 0;
        Object[] objects = new Object[values.size() + 1];
        objects[0] = isNew ? values.get(0).make(scope) : player;
        for (int index = 1; index < values.size(); index++) {
            objects[index] = values.get(index).make(scope);
        }
        if (isNew && modeStep != null) {
            modeStep.take(objects, scope);
        }
        player = objects[0];
        hasPlayer = true;
        if (pileStep != null) {
            pileStep.take(objects, scope);
        }
        return objects;
    }

    /** Calls the method with the objects from prepare, and puts the result after them. */
    void invoke(Object[] objects) throws Exception {
        Object[] arguments = Arrays.copyOfRange(objects, 1, values.size());
        objects[values.size()] = method.invoke(objects[0], arguments);
    }

    /** All of the call's expressions, in the order in which the user's arguments fill them. */
    List<GauntletValue> allValues() {
        List<GauntletValue> all = new ArrayList<>(values);
        if (modeStep != null) {
            all.add(modeStep.value);
        }
        if (pileStep != null) {
            all.add(pileStep.value);
        }
        return all;
    }

    List<GauntletValue> arguments() {
        return values.subList(1, values.size());
    }

    boolean isPrivate() {
        return Modifier.isPrivate(method.getModifiers());
    }

    /** In how many places the call gets the pile. One pile object passed twice counts once. */
    int pileCount() {
        Set<String> objects = new HashSet<>();
        return allValues().stream().mapToInt(value -> value.pilesBesides(objects)).sum();
    }

    /** How many constants the search had to choose for this call. */
    int constantCount() {
        return allValues().stream().mapToInt(value -> value.constants).sum();
    }

    /**
     * Whether the call's only input is the pile, as a number. Such a call cannot have been set up
     * wrongly.
     */
    boolean isPlain() {
        boolean takesNumber = arguments().size() == 1 && arguments().get(0).text.equals("pile");
        return takesNumber && pileCount() == 1 && constantCount() == 0;
    }

    /** Whether both calls use the same method of the same class. */
    boolean hasMethodOf(GauntletCall other) {
        return type == other.type && method.equals(other.method);
    }

    /** Whether the pile, or its size, is among the method's own arguments. */
    boolean passesPile() {
        return arguments().stream().anyMatch(value -> value.piles > 0);
    }

    /** Whether the pile goes in at the same places as in the other call. */
    boolean getsPileAs(GauntletCall other) {
        if (values.size() != other.values.size()) {
            return false;
        }
        for (int index = 0; index < values.size(); index++) {
            if (values.get(index).piles != other.values.get(index).piles) {
                return false;
            }
        }
        return String.valueOf(pileStep).equals(String.valueOf(other.pileStep));
    }

    @Override
    public String toString() {
        String text =
                values.get(0).text + "." + method.getName() + GauntletValue.listed(arguments());
        if (modeStep != null && pileStep != null) {
            return text + " after " + modeStep + " and " + pileStep;
        }
        Step step = modeStep != null ? modeStep : pileStep;
        return step == null ? text : text + " after " + step;
    }
}
