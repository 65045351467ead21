import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Lists the possible calls that ask one class for a move, in the same order in every process. */
final class GauntletCalls {
    private static final int MAX_CALLS_A_METHOD = 600;

    final List<Method> methods;
    private final GauntletProject project;
    private final Class<?> type;
    private final List<String> words;
    private final GauntletValues values;
    private final List<GauntletFieldPath> statics = new ArrayList<>();

    /** If the user gave arguments, each call uses exactly those words. */
    GauntletCalls(GauntletProject project, Class<?> type, List<String> words) throws IOException {
        this.project = project;
        this.type = type;
        this.words = words;
        methods = project.methodsOf(type);
        methods.removeIf(method -> method.getName().equals("main"));
        values = new GauntletValues(project, type, words);
        for (Class<?> other : project.classes) {
            statics.addAll(GauntletFieldPath.within(project, other, GauntletFieldPath.STATIC));
        }
    }

    /** The possible calls of one method, the simplest first. */
    List<GauntletCall> toCall(Method method) {
        List<List<GauntletValue>> slots = new ArrayList<>();
        slots.add(players(method));
        for (Class<?> parameter : method.getParameterTypes()) {
            slots.add(values.of(parameter, GauntletValues.DEPTH));
        }

        List<GauntletCall> plain = new ArrayList<>();
        for (List<GauntletValue> combination : GauntletValues.combinations(slots)) {
            List<GauntletCall.MoveSource> sources = sources(method, combination);
            GauntletCall call = new GauntletCall(type, method, combination, null, null, sources);
            if (combination.stream().anyMatch(value -> value.piles > 0)) {
                plain.add(call);
            } else {
                for (GauntletCall.Step step : pileSteps(combination)) {
                    plain.add(call.with(step, null));
                }
            }
        }
        plain.sort(Comparator.comparing(call -> call.pileStep != null));

        List<GauntletCall> calls = new ArrayList<>(plain);
        // If the class's name says that it is stupid, other modes are tried only at the user's
        // request.
        if (!GauntletNames.isStupid(type.getSimpleName()) || !words.isEmpty()) {
            for (int index = 0; index < plain.size() && index < MAX_CALLS_A_METHOD; index++) {
                GauntletCall call = plain.get(index);
                for (GauntletCall.Step step : modeSteps(call)) {
                    calls.add(call.with(call.pileStep, step));
                }
            }
        }
        calls.removeIf(call -> call.sources.isEmpty() || !usesWords(call));
        return calls.subList(0, Math.min(calls.size(), MAX_CALLS_A_METHOD));
    }

    private boolean usesWords(GauntletCall call) {
        List<String> used = new ArrayList<>();
        for (GauntletValue value : call.allValues()) {
            used.addAll(value.words);
        }
        return used.equals(words);
    }

    private List<GauntletValue> players(Method method) {
        if (Modifier.isStatic(method.getModifiers())) {
            return Collections.singletonList(
                    new GauntletValue(type.getSimpleName(), Object.class, pile -> null));
        }
        return type.isEnum() ? values.constants(type) : values.objects(type, GauntletValues.DEPTH);
    }

    /** The fields of the player and of the arguments, and then all static fields. */
    private List<GauntletFieldPath> places(List<GauntletValue> combination) {
        List<GauntletFieldPath> places = new ArrayList<>();
        for (int root = 0; root < combination.size(); root++) {
            places.addAll(GauntletFieldPath.within(project, combination.get(root).type, root));
        }
        places.addAll(statics);
        return places;
    }

    private List<GauntletCall.MoveSource> sources(Method method, List<GauntletValue> combination) {
        List<GauntletFieldPath> places = places(combination);
        Class<?> result = method.getReturnType();
        places.addAll(0, GauntletFieldPath.within(project, result, combination.size()));
        places.removeIf(place -> !GauntletValue.isNumber(place.field().getType()));
        if (GauntletValue.isNumber(result) || GauntletNames.isPlainMove(method)) {
            places.add(0, new GauntletFieldPath(combination.size()));
        }

        List<GauntletCall.MoveSource> sources = new ArrayList<>();
        for (GauntletFieldPath place : places) {
            sources.add(new GauntletCall.MoveSource(place, false));
            sources.add(new GauntletCall.MoveSource(place, true));
        }
        return sources;
    }

    private List<GauntletCall.Step> pileSteps(List<GauntletValue> combination) {
        List<GauntletCall.Step> steps = new ArrayList<>();
        for (Method setter : setters(combination.get(0))) {
            for (GauntletValue value : values.of(setter.getParameterTypes()[0], 1)) {
                if (value.piles > 0) {
                    steps.add(new GauntletCall.Step(setter, null, value));
                }
            }
        }
        for (GauntletFieldPath place : places(combination)) {
            for (GauntletValue value : values.of(place.field().getType(), 1)) {
                if (value.piles == 1 && value.cost <= 1) {
                    steps.add(new GauntletCall.Step(null, place, value));
                }
            }
        }
        return steps;
    }

    private List<GauntletCall.Step> modeSteps(GauntletCall call) {
        List<GauntletCall.Step> steps = new ArrayList<>();
        for (Method setter : setters(call.values.get(0))) {
            for (GauntletValue value : values.of(setter.getParameterTypes()[0], 1)) {
                if (value.piles == 0 && value.type != Object.class) {
                    steps.add(new GauntletCall.Step(setter, null, value));
                }
            }
        }
        for (GauntletFieldPath place : places(call.values.subList(0, 1))) {
            Field field = place.field();
            boolean holdsPile =
                    call.pileStep != null
                            && call.pileStep.place != null
                            && call.pileStep.place.field().equals(field);
            if (place.path.size() == 1 && !holdsPile) {
                for (GauntletValue value : values.constants(field.getType())) {
                    steps.add(new GauntletCall.Step(null, place, value));
                }
            }
        }
        return steps;
    }

    private List<Method> setters(GauntletValue player) {
        List<Method> setters = new ArrayList<>();
        for (Method method : methods) {
            boolean canBeCalled = player.type == type || Modifier.isStatic(method.getModifiers());
            if (method.getName().startsWith("set")
                    && method.getParameterCount() == 1
                    && canBeCalled) {
                setters.add(method);
            }
        }
        return setters;
    }

    /** Finds a call in any copy of the project, by its indices of class, method and call. */
    static GauntletCall find(GauntletProject project, int[] key, List<String> words)
            throws IOException {
        GauntletCalls calls = new GauntletCalls(project, project.classes.get(key[0]), words);
        return calls.toCall(calls.methods.get(key[1])).get(key[2]);
    }
}
