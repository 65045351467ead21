import java.awt.HeadlessException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** The record of one call on the trial piles, with its move read from one MoveSource. */
final class GauntletTrial {
    /** The first ten piles can be won, each by taking far more than 1. The rest test legality. */
    static final int[] PILES = {50, 21, 100, 12, 88, 37, 28, 70, 44, 10, 63, 31, 15, 7, 3, 2};

    static final int WINNABLE = 10;

    /** A call aims to win if it is always within 1 of the winning move on this many piles. */
    private static final int PILES_THAT_SHOW_AIM = 3;

    /** A call is given up if more piles than this have brought no legal move. */
    private static final int PILES_OF_PATIENCE = 3;

    final GauntletCall call;
    final GauntletCall.MoveSource source;

    /** The indices of the class, the method, the call and the move source. */
    final int[] key;

    /** Whether each round was played on freshly loaded classes. */
    boolean isConfirmed;

    /** Whether the call read the keyboard, or opened a dialog that asks for input. */
    boolean asksPerson;

    /** Whether the call opened any other dialog or window. */
    boolean showsDialog;

    /** Whether the call slept. */
    boolean pauses;

    /** Whether the call ever threw an exception. */
    boolean hasThrown;

    /** Whether the call ran out of time or called System.exit. */
    boolean isStuck;

    /** Whether the call ever changed the value at the move source. */
    private boolean wasChanged;

    /** A phrase about the call's first failure to make a legal move, or null. */
    String problem;

    /** The different moves that the call made on each pile. Null stands for a failure. */
    private final List<Set<Long>> moves = new ArrayList<>();

    private int asked;
    private int legal;
    private int won;

    GauntletTrial(GauntletCall call, int[] key) {
        this.call = call;
        this.key = key;
        source = call.sources.get(key[3]);
        for (int index = 0; index < PILES.length; index++) {
            moves.add(new HashSet<>(2));
        }
    }

    /**
     * Asks a new player object about each pile. There is one trial for each move source, and each
     * records its own answer. Returns whether the call is worth another round. The call may come
     * from another copy of the classes than the trials do.
     */
    static boolean playRound(
            GauntletCall call, List<GauntletTrial> trials, GauntletGuard guard, long limitMillis) {
        int[] index = {0};
        call.forgetPlayer();
        guard.keyboard.wasRead = false;
        try {
            return guard.run(
                    () -> {
                        for (; index[0] < PILES.length; index[0]++) {
                            guard.restartClock();
                            ask(call, index[0], trials, guard);
                            if (trials.get(0).needsPerson() || isHopeless(trials)) {
                                return false;
                            }
                        }
                        return true;
                    },
                    limitMillis);
        } catch (GauntletGuard.Stuck | ExecutionException stuck) {
            for (GauntletTrial trial : trials) {
                trial.isStuck = true;
                trial.record(index[0], null, stuck.getMessage());
            }
            return false;
        } finally {
            trials.forEach(trial -> trial.pauses |= guard.hasPaused);
        }
    }

    private static void ask(
            GauntletCall call, int index, List<GauntletTrial> trials, GauntletGuard guard) {
        int pile = PILES[index];
        try {
            Object[] objects = call.prepare(pile);
            List<Object> before = movesIn(call, objects, pile, trials);
            call.invoke(objects);
            List<Object> after = movesIn(call, objects, pile, trials);
            for (int at = 0; at < trials.size(); at++) {
                trials.get(at).wasChanged |= !Objects.equals(before.get(at), after.get(at));
                trials.get(at).record(index, after.get(at), null);
            }
        } catch (Throwable thrown) {
            Throwable cause = GauntletBridge.unwrapped(thrown);
            // If the guard has abandoned this thread, it must not touch the trials any more.
            GauntletLoopCheck.check();
            boolean isDialog = cause instanceof HeadlessException;
            boolean asksInput = Arrays.toString(cause.getStackTrace()).contains("showInputDialog");
            String failure = trials.get(0).problem == null ? "throws " + describe(thrown) : "";
            for (GauntletTrial trial : trials) {
                trial.asksPerson |= isDialog && asksInput;
                trial.showsDialog |= isDialog && !asksInput;
                trial.hasThrown = true;
                trial.record(index, null, failure);
            }
        }
        for (GauntletTrial trial : trials) {
            trial.asksPerson |= guard.keyboard.wasRead;
        }
    }

    /**
     * One line that names an exception and the innermost line of the student's code in its trace.
     */
    static String describe(Throwable thrown) {
        String[] lines = GauntletBridge.describe(thrown).split("\t");
        return lines[0] + (lines.length > 1 ? " " + lines[1].trim() : "");
    }

    private static List<Object> movesIn(
            GauntletCall call, Object[] objects, int pile, List<GauntletTrial> trials) {
        List<Object> moves = new ArrayList<>();
        for (GauntletTrial trial : trials) {
            try {
                moves.add(call.sources.get(trial.key[3]).move(objects, pile));
            } catch (IllegalAccessException | LinkageError unreadable) {
                moves.add(null);
            }
        }
        return moves;
    }

    /** Whether the first few piles brought no legal move from any move source. */
    private static boolean isHopeless(List<GauntletTrial> trials) {
        for (GauntletTrial trial : trials) {
            if (trial.asked <= PILES_OF_PATIENCE || (trial.legal > 0 && trial.isRead())) {
                return false;
            }
        }
        return true;
    }

    private void record(int index, Object answer, String failure) {
        Long move = asNumber(answer);
        moves.get(index).add(move);
        asked++;
        if (isLegal(move, PILES[index])) {
            legal++;
            won += index < WINNABLE && move == winningMove(index) ? 1 : 0;
        } else if (problem == null) {
            problem =
                    (failure != null ? failure : "takes " + answer)
                            + " on a pile of "
                            + PILES[index];
        }
    }

    /** An answer as a number of marbles, or null if it is none. */
    static Long asNumber(Object answer) {
        if (answer instanceof String && ((String) answer).matches("\\d{1,9}")) {
            return Long.valueOf((String) answer);
        }
        return answer instanceof Long ? (Long) answer : null;
    }

    static boolean isLegal(Long move, int pile) {
        return move != null && move >= 1 && move <= pile / 2;
    }

    /**
     * Whether the move source really is an output of the call: either its result, or a field that
     * it changes and that is not just a counter.
     */
    boolean isRead() {
        return source.isResult() || (wasChanged && !isCounter());
    }

    /** Whether the field that is read went up or down by the same step, whatever the pile. */
    private boolean isCounter() {
        Set<Long> steps = new HashSet<>();
        long previous = 0;
        for (int index = 0; index < WINNABLE; index++) {
            Long move = moves.get(index).size() == 1 ? moves.get(index).iterator().next() : null;
            if (move == null) {
                return false;
            }
            long value = source.isWhatIsLeft ? PILES[index] - move : move;
            if (index > 0) {
                steps.add(value - previous);
            }
            previous = value;
        }
        return steps.size() == 1 && !steps.contains(0L);
    }

    /** The share of its answers that were legal moves. */
    double legalShare() {
        return isRead() ? (double) legal / asked : 0;
    }

    /** How much this source's values look like moves. It ranks the move sources of one call. */
    double moveScore() {
        // Any field that is set to 1 or 2 reads as a legal move, so a constant counts for little.
        boolean isFlag = isConstant() && !source.isResult() && !source.isWhatIsLeft;
        double legality = isFlag ? legalShare() / 100 : legalShare();
        return (aimsToWin() ? 2 + 2 * wins() : 0) + legality + (isRead() ? 0.001 : 0);
    }

    boolean isLegal() {
        return problem == null && isRead() && !needsPerson();
    }

    /** Whether it cannot play without somebody at the keyboard or the screen. */
    boolean needsPerson() {
        return asksPerson || showsDialog;
    }

    /** On how many piles it made the winning move every time. */
    int wins() {
        return pilesWithin(0);
    }

    /** Whether the call won every pile that can be won, and moved legally on the others. */
    boolean playsWell() {
        return isLegal() && wins() == WINNABLE;
    }

    /** Whether the call tries to make the winning move, even if it is off by one. */
    boolean aimsToWin() {
        return isRead() && pilesWithin(1) >= PILES_THAT_SHOW_AIM;
    }

    /**
     * Whether the call found the winning move far more often than chance would. A player that picks
     * its mode at random does so.
     */
    boolean sometimesPlaysSmart() {
        return won > asked / 6;
    }

    /** The move that leaves a power of two, less one. */
    private static int winningMove(int index) {
        return PILES[index] - (Integer.highestOneBit(PILES[index]) - 1);
    }

    private int pilesWithin(int distance) {
        int count = 0;
        for (int index = 0; index < WINNABLE; index++) {
            Set<Long> made = moves.get(index);
            Long move = made.size() == 1 ? made.iterator().next() : null;
            if (move != null && Math.abs(move - winningMove(index)) <= distance) {
                count++;
            }
        }
        return count;
    }

    /** Whether it gave several answers on most piles that can be won. */
    boolean varies() {
        long piles = moves.subList(0, WINNABLE).stream().filter(made -> made.size() > 1).count();
        return piles > WINNABLE / 2;
    }

    /** Whether it gave the same number on every pile. */
    boolean isConstant() {
        Set<Long> all = new HashSet<>();
        moves.forEach(all::addAll);
        return all.size() == 1 && !all.contains(null);
    }

    /** What the call did, as a phrase to print after the call. */
    String outcome() {
        if (asksPerson) {
            return "asks a person";
        } else if (showsDialog) {
            return "shows a dialog";
        } else if (!isRead() && (problem == null || problem.startsWith("takes"))) {
            return "gives no move";
        } else if (problem != null) {
            return problem;
        }
        return isConstant() ? "gives the same number on every pile" : "does not look like a move";
    }

    @Override
    public String toString() {
        return call + (isRead() ? source.toString() : "");
    }
}
