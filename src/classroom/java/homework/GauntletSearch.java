import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Finds the players in a Nim homework by trying every way to ask it for a move. It runs in a
 * process of its own, and prints its findings, one a line, for Homework::bind in homework.rs.
 */
final class GauntletSearch {
    private static final int SCREENING_ROUNDS = 3;

    /**
     * A player that picks its mode by a coin flip looks smart in all these rounds once in a
     * million.
     */
    private static final int CONFIRMING_ROUNDS = 20;

    /** A slow call gets no further round after this long. */
    private static final long ROUNDS_NANOS = 2_000_000_000L;

    /** The CPU time for one move. */
    private static final long MOVE_MILLIS = 400;

    /** The CPU time for one move of a method that has already been stuck once. */
    private static final long SECOND_CHANCE_MILLIS = 20;

    private static final int MAX_STUCK_CALLS = 6;
    private static final int MAX_CALLS = 12_000;
    private static final int MAX_CONFIRMATIONS = 60;
    private static final int LARGEST_PILE = 100;
    private static final int MOVES_A_PILE = 40;

    private final PrintStream findings;
    private final GauntletGuard guard = new GauntletGuard();
    private final GauntletProject project = GauntletProject.reloaded();
    private final GauntletUses uses = new GauntletUses(project);
    private final List<GauntletTrial> trials = new ArrayList<>();

    /** The user's arguments, without the name of a class. */
    private final List<String> words;

    /** The classes in which the player may be: those that the user named, or else all. */
    private final List<Class<?>> allowed = new ArrayList<>();

    /** Whether the user has named a file, a class or a mode. */
    private final boolean isNamed;

    private GauntletSearch(String[] arguments, PrintStream findings) throws Exception {
        this.findings = findings;
        words = new ArrayList<>(Arrays.asList(arguments));
        String named = System.getProperty("gauntlet.named", "");
        isNamed = !named.isEmpty() || !words.isEmpty();
        for (Class<?> type : project.classes) {
            Class<?> outermost = GauntletProject.outermost(type);
            if (named.isEmpty() || Arrays.asList(named.split(",")).contains(outermost.getName())) {
                allowed.add(type);
            }
        }
        if (!words.isEmpty() && allowed.stream().anyMatch(this::isNamedByFirstWord)) {
            allowed.removeIf(type -> !isNamedByFirstWord(type));
            words.remove(0);
        }
    }

    private boolean isNamedByFirstWord(Class<?> type) {
        return type.getSimpleName().equals(words.get(0));
    }

    /** Takes the player's arguments. */
    public static void main(String[] arguments) throws Exception {
        PrintStream findings = new PrintStream(System.out, true, "UTF-8");
        System.setErr(new PrintStream(new GauntletTail()));
        try {
            GauntletSearch search = new GauntletSearch(arguments, findings);
            if (search.speaksProtocol(arguments)) {
                findings.println("main");
            } else {
                search.screen();
                search.report();
            }
        } catch (Throwable failure) {
            findings.println("failed " + failure);
        }
        // The guard holds up System.exit, and threads that it abandoned may still be running.
        Runtime.getRuntime().halt(0);
    }

    /**
     * Whether the main method speaks the protocol itself: it answers two requests, or it reads
     * lines and prints nothing. An interactive game may print numbers too, but it prints a prompt
     * before it reads.
     */
    private boolean speaksProtocol(String[] arguments) throws Exception {
        String name = System.getProperty("gauntlet.main");
        if (name == null) {
            return false;
        }
        GauntletProject copy = GauntletProject.reloaded();
        Class<?> type = Class.forName(name, false, copy.loader);
        Method main = GauntletNim.mainOf(type);
        if (main == null || copy.methodsOf(type).stream().anyMatch(GauntletNames::isPlainMove)) {
            return false;
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed));
        AtomicBoolean hasWaited = new AtomicBoolean();
        guard.keyboard.onFirstRead = () -> hasWaited.set(printed.size() == 0);
        guard.keyboard.type("nim L 50 1\nnim R 21 1\n");
        try {
            guard.run(() -> GauntletNim.runMain(main, arguments), MOVE_MILLIS);
        } catch (GauntletGuard.Stuck | ExecutionException ended) {
            // Only what it printed matters.
        }
        guard.keyboard.type("");
        String reply = printed.toString().trim();
        if (reply.isEmpty()) {
            return Boolean.getBoolean("gauntlet.readsLines");
        }
        long replies =
                Arrays.stream(reply.split("\\R"))
                        .filter(line -> line.trim().matches("-?\\d+( 1)?|error\\b.*"))
                        .count();
        return hasWaited.get() && replies >= 2;
    }

    /** Tries every call for a few rounds, starting with the classes that the user allows. */
    private void screen() throws Exception {
        System.setOut(System.err);
        GauntletStatics statics = new GauntletStatics(project, guard);
        List<Class<?>> classes = new ArrayList<>(project.classes);
        classes.sort(
                Comparator.<Class<?>, Boolean>comparing(type -> !allowed.contains(type))
                        .thenComparing(type -> !GauntletNames.isPlayer(type.getSimpleName())));
        for (Class<?> type : classes) {
            screen(type, allowed.contains(type) ? words : Collections.emptyList(), statics);
        }
    }

    private void screen(Class<?> type, List<String> arguments, GauntletStatics statics)
            throws Exception {
        GauntletCalls lister = new GauntletCalls(project, type, arguments);
        for (int method = 0; method < lister.methods.size(); method++) {
            List<GauntletCall> calls = lister.toCall(lister.methods.get(method));
            // After MAX_CALLS trials, only the simplest calls of each further method are tried.
            int count = Math.min(calls.size(), trials.size() < MAX_CALLS ? calls.size() : 20);
            int stuck = 0;
            for (int index = 0; index < count && stuck < MAX_STUCK_CALLS; index++) {
                int[] key = {project.classes.indexOf(type), method, index};
                long limit = stuck == 0 ? MOVE_MILLIS : SECOND_CHANCE_MILLIS;
                GauntletTrial trial = bestSource(calls.get(index), key, statics, limit);
                trials.add(trial);
                stuck += trial.isStuck ? 1 : 0;
            }
        }
    }

    /**
     * Tries one call, and reads all of its move sources each time. Returns the trial of the source
     * whose values look most like moves.
     */
    private GauntletTrial bestSource(
            GauntletCall call, int[] key, GauntletStatics statics, long limitMillis)
            throws IllegalAccessException {
        List<GauntletTrial> perSource = new ArrayList<>();
        for (int source = 0; source < call.sources.size(); source++) {
            perSource.add(new GauntletTrial(call, new int[] {key[0], key[1], key[2], source}));
        }
        long end = System.nanoTime() + ROUNDS_NANOS;
        for (int round = 0; round < SCREENING_ROUNDS && System.nanoTime() < end; round++) {
            statics.restore();
            if (!GauntletTrial.playRound(call, perSource, guard, limitMillis)) {
                break;
            }
        }
        call.forgetPlayer();
        return Collections.max(perSource, Comparator.comparingDouble(GauntletTrial::moveScore));
    }

    /**
     * Chooses a call, and tries it again on freshly loaded classes. The call may have done well
     * only by luck, or thanks to a static field that an earlier trial changed. So the choice is
     * repeated with the new results, until it falls on a call that has been tried in this way.
     */
    private GauntletTrial confirmed(Supplier<GauntletTrial> choose) throws Exception {
        for (int attempt = 0; ; attempt++) {
            GauntletTrial chosen = choose.get();
            if (chosen == null
                    || chosen.isConfirmed
                    || chosen.isStuck
                    || attempt == MAX_CONFIRMATIONS) {
                return chosen;
            }
            GauntletTrial again = new GauntletTrial(chosen.call, chosen.key);
            again.isConfirmed = true;
            long end = System.nanoTime() + ROUNDS_NANOS;
            for (int round = 0; round < CONFIRMING_ROUNDS && System.nanoTime() < end; round++) {
                List<GauntletTrial> one = Collections.singletonList(again);
                if (!GauntletTrial.playRound(reloaded(chosen), one, guard, 5 * MOVE_MILLIS)) {
                    break;
                }
            }
            trials.set(trials.indexOf(chosen), again);
        }
    }

    private GauntletCall reloaded(GauntletTrial trial) throws Exception {
        List<String> arguments =
                allowed.contains(trial.call.type) ? words : Collections.emptyList();
        return GauntletCalls.find(GauntletProject.reloaded(), trial.key, arguments);
    }

    private void report() throws Exception {
        boolean isModeChosen =
                !words.isEmpty()
                        || allowed.stream()
                                .allMatch(type -> GauntletNames.isStupid(type.getSimpleName()));
        GauntletTrial smart = confirmed(() -> choice().smart(allowed::contains, isModeChosen));
        if (smart == null) {
            reportEachMethod();
            return;
        }
        reportSmart(smart);
        GauntletTrial stupid = confirmed(() -> choice().stupid(smart));
        if (stupid != null) {
            findings.println(verdictOn(stupid));
        }
        findings.println("named " + (isNamed));
        new GauntletEvidence(trials, uses, allowed::contains, smart, stupid).print(findings);
        findings.println("done");
    }

    private GauntletChoice choice() {
        return new GauntletChoice(trials, uses);
    }

    private void reportSmart(GauntletTrial smart) {
        int[] key = smart.key;
        findings.printf("call %s,%s,%s,%s,%s%n", key[0], key[1], key[2], key[3], words.size());
        String evidence =
                "found the winning move on "
                        + smart.wins()
                        + " of "
                        + GauntletTrial.WINNABLE
                        + " piles";
        if (smart.varies() && !smart.aimsToWin() && smart.wins() == 0) {
            evidence = "seems to move at random";
        }
        // A pause or an illegal move can lose every game, however many winning moves the call
        // finds.
        if (smart.pauses) {
            evidence += ", but pauses, and that counts against its time for a move";
        } else if (smart.problem != null && smart.wins() > 0) {
            evidence += ", but " + smart.problem;
        }
        findings.println("player " + smart + ", which " + evidence);
        List<Class<?>> used = new ArrayList<>(Collections.singleton(smart.call.type));
        smart.call.allValues().forEach(value -> value.addClassesTo(used));
        used.forEach(type -> findings.println("uses " + type.getName()));
    }

    /** Asks the stupid player about every pile, and says whether it is legal, and varies. */
    private String verdictOn(GauntletTrial stupid) throws Exception {
        GauntletCall call = reloaded(stupid);
        GauntletCall.MoveSource source = call.sources.get(stupid.key[3]);
        boolean varies = stupid.varies();
        long end = System.nanoTime() + ROUNDS_NANOS;
        for (int size = 2; size <= LARGEST_PILE && System.nanoTime() < end; size++) {
            int pile = size;
            String mistake = null;
            try {
                Set<Object> moves = guard.run(() -> movesOn(pile, call, source), MOVE_MILLIS);
                varies |= moves.size() > 1;
                for (Object move : moves) {
                    if (!GauntletTrial.isLegal(GauntletTrial.asNumber(move), pile)) {
                        mistake = "takes " + move;
                    }
                }
            } catch (GauntletGuard.Stuck stuck) {
                mistake = stuck.getMessage();
            } catch (ExecutionException thrown) {
                mistake = "throws " + GauntletTrial.describe(thrown.getCause());
            }
            if (mistake != null) {
                return "illegal " + stupid + " " + mistake + " on a pile of " + pile;
            }
        }
        if (stupid.problem != null) {
            return "illegal " + stupid + " " + stupid.problem;
        }
        return (varies ? "legal " : "steady ") + stupid;
    }

    /** The different moves that a call makes on one pile. */
    private Set<Object> movesOn(int pile, GauntletCall call, GauntletCall.MoveSource source)
            throws Exception {
        Set<Object> moves = new HashSet<>();
        for (int count = 0; count < MOVES_A_PILE; count++) {
            guard.restartClock();
            Object[] objects = call.prepare(pile);
            call.invoke(objects);
            moves.add(source.move(objects, pile));
        }
        return moves;
    }

    /** Reports what the simplest call of each method did, for when no player was found. */
    private void reportEachMethod() {
        Map<String, GauntletTrial> plainest = new LinkedHashMap<>();
        for (GauntletTrial trial : trials) {
            if (allowed.contains(trial.call.type)) {
                plainest.putIfAbsent(trial.key[0] + " " + trial.key[1], trial);
            }
        }
        List<GauntletTrial> listed = new ArrayList<>(plainest.values());
        listed.sort(Comparator.comparingInt(trial -> -GauntletNames.moveRank(trial.call.method)));
        listed.forEach(trial -> findings.println("tried " + trial.call + " " + trial.outcome()));
        findings.println("done");
    }
}
