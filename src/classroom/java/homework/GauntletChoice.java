import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Decides from the trials which call is the smart player, and which the stupid one. */
final class GauntletChoice {
    /**
     * Among calls that play alike: public before private, and arguments and results before fields.
     */
    private static final Comparator<GauntletTrial> PLAINEST =
            first(trial -> !isNamedStupid(trial))
                    .thenComparing(first(trial -> !trial.call.isPrivate()))
                    .thenComparing(first(trial -> GauntletNames.isSmart(className(trial))))
                    .thenComparing(first(trial -> trial.call.modeStep == null))
                    .thenComparing(first(trial -> !setsModeField(trial)))
                    .thenComparingInt(trial -> -moveRank(trial))
                    .thenComparing(first(trial -> trial.call.pileStep == null))
                    .thenComparing(first(trial -> trial.source.isResult()))
                    .thenComparing(first(trial -> GauntletNames.isPlayer(className(trial))))
                    .thenComparingInt(trial -> GauntletValues.cost(trial.call.allValues()));

    /** The calls that could be a player of any kind. */
    private final List<GauntletTrial> players = new ArrayList<>();

    /** The calls that play at random, with just one of those that differ only in their mode. */
    private final List<GauntletTrial> randomPlayers = new ArrayList<>();

    /** The calls that could only be a faulty stupid player. */
    private final List<GauntletTrial> randomWithSlips = new ArrayList<>();

    private final GauntletUses uses;

    GauntletChoice(List<GauntletTrial> trials, GauntletUses uses) {
        this.uses = uses;
        for (GauntletTrial trial : trials) {
            Predicate<GauntletTrial> isAlike =
                    other ->
                            other.call.hasMethodOf(trial.call) && other.call.getsPileAs(trial.call);
            if (isRandom(trial) && randomPlayers.stream().noneMatch(isAlike)) {
                randomPlayers.add(trial);
            }
        }
        for (GauntletTrial trial : trials) {
            if (couldBePlayer(trial)) {
                players.add(trial);
            } else if (isRandomWithSlips(trial)) {
                randomWithSlips.add(trial);
            }
        }
    }

    /** Whether it answers a pile at random, and mostly legally or in a mode called stupid. */
    private boolean isRandomWithSlips(GauntletTrial trial) {
        boolean isPerson = trial.needsPerson() || isNamedPerson(trial);
        boolean answersPile = trial.call.passesPile() && trial.source.isResult();
        boolean looksLikeMove = trial.legalShare() > 0.5 || isInStupidMode(trial);
        return !isPerson && answersPile && trial.varies() && looksLikeMove;
    }

    private boolean couldBePlayer(GauntletTrial trial) {
        GauntletCall call = trial.call;
        if (trial.needsPerson()) {
            return false;
        } else if (trial.aimsToWin()) {
            return true;
        } else if (isNamedPerson(trial) || GauntletNames.isHelper(call.method)) {
            return false;
        } else if (isRandom(trial)) {
            return true;
        } else if (!trial.source.isResult() && !trial.source.isWhatIsLeft) {
            // Any counter that the call changes would read as a move.
            return false;
        } else if (uses.isShared(call.method) && call.isPlain() && trial.source.isResult()) {
            return true;
        } else if (trial.isConstant() && !call.passesPile() && !call.arguments().isEmpty()) {
            // As in new Pile(pile).take(1), the number is one that we supplied.
            return false;
        } else if (trial.isLegal()) {
            return moveRank(trial) > 0 || (call.passesPile() && trial.source.isResult());
        }
        boolean isNamedSo = moveRank(trial) > 0 && GauntletNames.isPlayer(names(trial));
        boolean getsPile = call.passesPile() || call.arguments().isEmpty();
        return getsPile
                && (isNamedSo
                        || GauntletNames.isPlainMove(call.method)
                        || isSiblingOfRandom(trial));
    }

    /**
     * The smart player among the classes that are allowed, or null. If the user has chosen a mode
     * or a stupid class, the method that is named as the move counts, and not the one that wins.
     */
    GauntletTrial smart(Predicate<Class<?>> isAllowed, boolean isModeChosen) {
        List<GauntletTrial> candidates = bestOfEachMethod(isAllowed);
        List<GauntletTrial> callers = new ArrayList<>(candidates);
        candidates.removeIf(helper -> callers.stream().anyMatch(it -> speaksFor(it, helper)));
        Comparator<GauntletTrial> byName =
                Comparator.comparingInt(trial -> isModeChosen ? -moveRank(trial) : 0);
        return candidates.stream().min(byName.thenComparing(smartestFirst())).orElse(null);
    }

    /** For each method of the allowed classes that could be a player, its smartest call. */
    List<GauntletTrial> bestOfEachMethod(Predicate<Class<?>> isAllowed) {
        // A number that we put in a field may happen to mend a mistake, and must not hide it.
        Set<String> attempts = new HashSet<>();
        for (GauntletTrial trial : players) {
            if (trial.aimsToWin() && trial.call.modeStep == null) {
                attempts.add(trial.call.toString());
            }
        }
        Map<String, GauntletTrial> best = new LinkedHashMap<>();
        for (GauntletTrial trial : players) {
            GauntletCall call = trial.call;
            boolean isMended =
                    setsModeField(trial)
                            && attempts.contains(call.with(call.pileStep, null).toString());
            if (isAllowed.test(call.type) && !isMended) {
                String method = trial.key[0] + " " + trial.key[1];
                best.merge(method, trial, BinaryOperator.minBy(smartestFirst()));
            }
        }
        return new ArrayList<>(best.values());
    }

    private Comparator<GauntletTrial> smartestFirst() {
        return first(this::isDeclaredPlayer)
                .thenComparing(first(GauntletTrial::playsWell))
                .thenComparing(this::compareFaulty)
                .thenComparing(PLAINEST);
    }

    /**
     * Whether the project's own interface or base class declares the method, and this is not its
     * stupid version. An exception counts against it only if our set-up cannot be the cause.
     */
    boolean isDeclaredPlayer(GauntletTrial trial) {
        return uses.isShared(trial.call.method)
                && !isNamedStupid(trial)
                && (!trial.varies() || isNamedSmart(trial))
                && (!trial.hasThrown || trial.call.isPlain());
    }

    /**
     * Whether one call is the player that uses another. A right helper must not hide its mistake.
     */
    private boolean speaksFor(GauntletTrial caller, GauntletTrial helper) {
        if (!uses.uses(caller.call.method, helper.call.method)
                || isNamedStupid(caller)
                || isDeclaredPlayer(helper)) {
            return false;
        } else if (helper.playsWell()) {
            boolean answersPile = caller.call.passesPile() && caller.source.isResult();
            return answersPile && caller.aimsToWin() && !caller.playsWell();
        }
        return moveRank(caller) > 0 && !caller.varies() && !caller.hasThrown;
    }

    /** Puts a faulty smart player before its random sibling. */
    private int compareFaulty(GauntletTrial one, GauntletTrial other) {
        if (one.playsWell()) {
            return 0;
        }
        return first(GauntletTrial::aimsToWin)
                .thenComparing(first(trial -> !isNamedStupid(trial)))
                .thenComparing(first(GauntletChoice::isNamedSmart))
                .thenComparingInt(trial -> trial.aimsToWin() ? -trial.wins() : 0)
                .thenComparing(first(trial -> !setsModeField(trial)))
                .thenComparing(first(this::isSiblingOfRandom))
                .thenComparing(first(trial -> moveRank(trial) > 0 || isRandom(trial)))
                .thenComparing(first(GauntletTrial::isLegal))
                .compare(one, other);
    }

    /** The player that moves at random, or is named as if it did. Null if there is none. */
    GauntletTrial stupid(GauntletTrial smart) {
        Comparator<GauntletTrial> order =
                first(trial -> GauntletNames.isStupid(className(trial)))
                        .thenComparing(first(trial -> !trial.sometimesPlaysSmart()))
                        .thenComparing(first(GauntletChoice::isInStupidMode))
                        .thenComparing(first(trial -> !setsModeField(trial) || isRandom(trial)))
                        .thenComparing(first(trial -> !trial.call.isPrivate()))
                        .thenComparing(first(GauntletChoice::isRandom))
                        .thenComparing(first(GauntletChoice::isNamedStupid))
                        .thenComparing(first(GauntletTrial::varies))
                        .thenComparingDouble(trial -> -Math.round(2 * trial.legalShare()))
                        .thenComparing(PLAINEST);
        List<GauntletTrial> candidates = new ArrayList<>(players);
        randomWithSlips.stream().filter(GauntletChoice::isInStupidMode).forEach(candidates::add);
        // One that flips a coin for its mode counts only if the mode cannot be set.
        return candidates.stream()
                .filter(trial -> !trial.aimsToWin() && (trial.varies() || isNamedStupid(trial)))
                .filter(trial -> trial != smart || !isNamedSmart(smart))
                .min(order)
                .orElse(randomWithSlips.stream().min(order).orElse(null));
    }

    private static boolean isRandom(GauntletTrial trial) {
        return trial.isLegal() && trial.varies();
    }

    /**
     * Whether it is not random, but is called as a random player is: in another class or mode, or
     * beside it under a name that suggests a move at least as much. A faulty smart player often is.
     */
    private boolean isSiblingOfRandom(GauntletTrial trial) {
        if (trial.varies() || trial.isConstant()) {
            return false;
        }
        for (GauntletTrial random : randomPlayers) {
            boolean isNamesake = random.call.method.getName().equals(trial.call.method.getName());
            boolean isNeighbour =
                    random.call.type == trial.call.type
                            && moveRank(trial) >= Math.max(1, moveRank(random));
            if ((isNamesake || isNeighbour) && random.call.getsPileAs(trial.call)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether it is random in the mode that the student calls stupid, with no field overwritten.
     */
    private static boolean isInStupidMode(GauntletTrial trial) {
        return trial.varies() && !setsModeField(trial) && GauntletNames.isStupid(valueNames(trial));
    }

    private static boolean setsModeField(GauntletTrial trial) {
        return trial.call.modeStep != null && trial.call.modeStep.setter == null;
    }

    static boolean isNamedSmart(GauntletTrial trial) {
        return GauntletNames.isSmart(names(trial));
    }

    /** A method or a mode that is called smart overrules the name of its class. */
    static boolean isNamedStupid(GauntletTrial trial) {
        String withoutClass = trial.call.method.getName() + valueNames(trial);
        return GauntletNames.isStupid(names(trial)) && !GauntletNames.isSmart(withoutClass);
    }

    static boolean isNamedPerson(GauntletTrial trial) {
        return GauntletNames.isPerson(names(trial));
    }

    /** The names of the class and the method, and of any constant that a mode is chosen by. */
    private static String names(GauntletTrial trial) {
        return className(trial) + " " + trial.call.method.getName() + valueNames(trial);
    }

    private static String valueNames(GauntletTrial trial) {
        StringBuilder names = new StringBuilder();
        for (GauntletValue value : trial.call.allValues()) {
            names.append(' ').append(value.text.replace("new Random()", ""));
        }
        return names.toString();
    }

    private static String className(GauntletTrial trial) {
        return trial.call.type.getSimpleName();
    }

    static int moveRank(GauntletTrial trial) {
        return GauntletNames.moveRank(trial.call.method);
    }

    /** An order in which the trials that pass a test come first. */
    private static Comparator<GauntletTrial> first(Predicate<GauntletTrial> test) {
        return Comparator.comparing(trial -> !test.test(trial));
    }
}
