import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Lists the ways to ask one class for a move. The order is the same in every process. */
final class GauntletWays {
    private static final int MAX_WAYS_A_METHOD = 600;

    final List<Method> methods;
    private final GauntletProject project;
    private final Class<?> type;
    private final List<String> words;
    private final GauntletValues values;
    private final List<GauntletPlace> statics = new ArrayList<>();

    /** If the user gave arguments, each way uses exactly those words. */
    GauntletWays(GauntletProject project, Class<?> type, List<String> words) throws IOException {
        this.project = project;
        this.type = type;
        this.words = words;
        methods = project.methodsOf(type);
        methods.removeIf(method -> method.getName().equals("main"));
        values = new GauntletValues(project, type, words);
        for (Class<?> other : project.classes) {
            statics.addAll(GauntletPlace.within(project, other, GauntletPlace.STATIC));
        }
    }

    /** The ways to call one method, with the plainest first. */
    List<GauntletWay> toCall(Method method) {
        List<List<GauntletValue>> slots = new ArrayList<>();
        slots.add(players(method));
        for (Class<?> parameter : method.getParameterTypes()) {
            slots.add(values.of(parameter, GauntletValues.DEPTH));
        }

        List<GauntletWay> calls = new ArrayList<>();
        for (List<GauntletValue> combination : GauntletValues.combinations(slots)) {
            List<GauntletWay.Reading> readings = readings(method, combination);
            GauntletWay way = new GauntletWay(type, method, combination, null, null, readings);
            if (combination.stream().anyMatch(value -> value.piles > 0)) {
                calls.add(way);
            } else {
                for (GauntletWay.Step step : pileSteps(combination)) {
                    calls.add(way.with(step, null));
                }
            }
        }
        calls.sort(Comparator.comparing(way -> way.pileStep != null));

        List<GauntletWay> ways = new ArrayList<>(calls);
        // A class that calls itself stupid is not to be talked into another mode.
        if (!GauntletNames.isStupid(type.getSimpleName()) || !words.isEmpty()) {
            for (int index = 0; index < calls.size() && index < MAX_WAYS_A_METHOD; index++) {
                GauntletWay way = calls.get(index);
                for (GauntletWay.Step step : modeSteps(way)) {
                    ways.add(way.with(way.pileStep, step));
                }
            }
        }
        ways.removeIf(way -> way.readings.isEmpty() || !usesWords(way));
        return ways.subList(0, Math.min(ways.size(), MAX_WAYS_A_METHOD));
    }

    private boolean usesWords(GauntletWay way) {
        List<String> used = new ArrayList<>();
        for (GauntletValue value : way.allValues()) {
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
    private List<GauntletPlace> places(List<GauntletValue> combination) {
        List<GauntletPlace> places = new ArrayList<>();
        for (int root = 0; root < combination.size(); root++) {
            places.addAll(GauntletPlace.within(project, combination.get(root).type, root));
        }
        places.addAll(statics);
        return places;
    }

    private List<GauntletWay.Reading> readings(Method method, List<GauntletValue> combination) {
        List<GauntletPlace> places = places(combination);
        Class<?> result = method.getReturnType();
        places.addAll(0, GauntletPlace.within(project, result, combination.size()));
        places.removeIf(place -> !GauntletValue.isNumber(place.field().getType()));
        if (GauntletValue.isNumber(result) || GauntletNames.isPlainMove(method)) {
            places.add(0, new GauntletPlace(combination.size()));
        }

        List<GauntletWay.Reading> readings = new ArrayList<>();
        for (GauntletPlace place : places) {
            readings.add(new GauntletWay.Reading(place, false));
            readings.add(new GauntletWay.Reading(place, true));
        }
        return readings;
    }

    private List<GauntletWay.Step> pileSteps(List<GauntletValue> combination) {
        List<GauntletWay.Step> steps = new ArrayList<>();
        for (Method setter : setters(combination.get(0))) {
            for (GauntletValue value : values.of(setter.getParameterTypes()[0], 1)) {
                if (value.piles > 0) {
                    steps.add(new GauntletWay.Step(setter, null, value));
                }
            }
        }
        for (GauntletPlace place : places(combination)) {
            for (GauntletValue value : values.of(place.field().getType(), 1)) {
                if (value.piles == 1 && value.cost <= 1) {
                    steps.add(new GauntletWay.Step(null, place, value));
                }
            }
        }
        return steps;
    }

    private List<GauntletWay.Step> modeSteps(GauntletWay way) {
        List<GauntletWay.Step> steps = new ArrayList<>();
        for (Method setter : setters(way.values.get(0))) {
            for (GauntletValue value : values.of(setter.getParameterTypes()[0], 1)) {
                if (value.piles == 0 && value.type != Object.class) {
                    steps.add(new GauntletWay.Step(setter, null, value));
                }
            }
        }
        for (GauntletPlace place : places(way.values.subList(0, 1))) {
            Field field = place.field();
            boolean holdsPile =
                    way.pileStep != null
                            && way.pileStep.place != null
                            && way.pileStep.place.field().equals(field);
            if (place.path.size() == 1 && !holdsPile) {
                for (GauntletValue value : values.constants(field.getType())) {
                    steps.add(new GauntletWay.Step(null, place, value));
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

    /** Finds a way again from the first three numbers of its key, in any copy of the project. */
    static GauntletWay find(GauntletProject project, int[] key, List<String> words)
            throws IOException {
        GauntletWays ways = new GauntletWays(project, project.classes.get(key[0]), words);
        return ways.toCall(ways.methods.get(key[1])).get(key[2]);
    }
}
