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
     * Breaks ties between calls that play equally well. It prefers public methods to private ones,
     * and arguments and results to fields.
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

    /** The calls that play legally at random. Of calls that differ only in mode, one is kept. */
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

    /**
     * Whether a call could be a faulty stupid player: it takes the pile and returns varying
     * numbers, and either most of them are legal or its mode is named as the stupid one.
     */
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
            // This field could be any counter that the call changes, and not a move.
            return false;
        } else if (uses.isShared(call.method) && call.isPlain() && trial.source.isResult()) {
            return true;
        } else if (trial.isConstant() && !call.passesPile() && !call.arguments().isEmpty()) {
            // In a call such as new Pile(pile).take(1), the "move" is only our own argument.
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
     * The smart player among the allowed classes, or null. If the user has chosen a mode or a
     * stupid class, the method whose name best suggests a move is preferred to one that wins.
     */
    GauntletTrial smart(Predicate<Class<?>> isAllowed, boolean isModeChosen) {
        List<GauntletTrial> candidates = bestOfEachMethod(isAllowed);
        List<GauntletTrial> callers = new ArrayList<>(candidates);
        candidates.removeIf(helper -> callers.stream().anyMatch(it -> supersedes(it, helper)));
        Comparator<GauntletTrial> byName =
                Comparator.comparingInt(trial -> isModeChosen ? -moveRank(trial) : 0);
        return candidates.stream().min(byName.thenComparing(smartestFirst())).orElse(null);
    }

    /** For each method of the allowed classes that could be a player, its smartest call. */
    List<GauntletTrial> bestOfEachMethod(Predicate<Class<?>> isAllowed) {
        // Overwriting a field may happen to fix the student's mistake. So if a call aims to win as
        // it is, its variants that overwrite a field are ignored.
        Set<String> attempts = new HashSet<>();
        for (GauntletTrial trial : players) {
            if (trial.aimsToWin() && trial.call.modeStep == null) {
                attempts.add(trial.call.toString());
            }
        }
        Map<String, GauntletTrial> best = new LinkedHashMap<>();
        for (GauntletTrial trial : players) {
            GauntletCall call = trial.call;
            boolean mayHideMistake =
                    setsModeField(trial)
                            && attempts.contains(call.with(call.pileStep, null).toString());
            if (isAllowed.test(call.type) && !mayHideMistake) {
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
     * Whether an interface or base class of the project declares the method, and the call is not
     * the stupid player's. A call that threw is ruled out too, unless it is so simple that our
     * set-up cannot have caused the exception.
     */
    boolean isDeclaredPlayer(GauntletTrial trial) {
        return uses.isShared(trial.call.method)
                && !isNamedStupid(trial)
                && (!trial.varies() || isNamedSmart(trial))
                && (!trial.hasThrown || trial.call.isPlain());
    }

    /**
     * Whether the caller is the real player, and the other method only its helper. The helper is
     * then dropped, so that a correct helper does not hide a mistake in its caller.
     */
    private boolean supersedes(GauntletTrial caller, GauntletTrial helper) {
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

    /** Orders calls that do not play well, so that a faulty smart player precedes a random one. */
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
                        .thenComparing(first(GauntletChoice::isStupidByMethodName))
                        .thenComparing(first(trial -> !setsModeField(trial) || isRandom(trial)))
                        .thenComparing(first(trial -> !trial.call.isPrivate()))
                        .thenComparing(first(GauntletChoice::isRandom))
                        .thenComparing(first(GauntletChoice::isNamedStupid))
                        .thenComparing(first(GauntletTrial::varies))
                        .thenComparingDouble(trial -> -Math.round(2 * trial.legalShare()))
                        .thenComparing(PLAINEST);
        List<GauntletTrial> candidates = new ArrayList<>(players);
        randomWithSlips.stream()
                .filter(trial -> isInStupidMode(trial) || isStupidByMethodName(trial))
                .forEach(candidates::add);
        // A call that picks its mode at random is chosen only if no call fixes the mode.
        return candidates.stream()
                .filter(trial -> !trial.aimsToWin() && (trial.varies() || isNamedStupid(trial)))
                .filter(trial -> trial != smart || !isNamedSmart(smart))
                .min(order)
                .orElse(randomWithSlips.stream().min(order).orElse(null));
    }

    /** A method called random may be any helper, but one called stupid is meant as that player. */
    private static boolean isStupidByMethodName(GauntletTrial trial) {
        return trial.call.method.getName().matches("(?i).*(stupid|dumb).*");
    }

    private static boolean isRandom(GauntletTrial trial) {
        return trial.isLegal() && trial.varies();
    }

    /**
     * Whether a call is not random, but resembles one that is, as a faulty smart player often does.
     * It must get the pile in the same way. It must also have the same method name, or be in the
     * same class with a name that suggests a move at least as strongly.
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
     * Whether a call varies its move in a mode that the student names as stupid, and we overwrote
     * no field to set that mode.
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

    /**
     * Whether a call's names suggest the stupid player. A method or a mode that is named as smart
     * overrules the name of the class.
     */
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
