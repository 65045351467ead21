import java.io.PrintStream;
import java.util.List;
import java.util.function.Predicate;

/**
 * Prints what the trials show about the chosen players, one fact per line. evidence.rs explains
 * each fact, and decides whether the choice is certain.
 */
final class GauntletEvidence {
    private final List<GauntletTrial> trials;
    private final GauntletUses uses;
    private final GauntletChoice choice;

    /** The smartest call of each method that the user allows. */
    private final List<GauntletTrial> candidates;

    private final GauntletTrial smart;

    /** The stupid player, or null if none was found. */
    private final GauntletTrial stupid;

    GauntletEvidence(
            List<GauntletTrial> trials,
            GauntletUses uses,
            Predicate<Class<?>> isAllowed,
            GauntletTrial smart,
            GauntletTrial stupid) {
        this.trials = trials;
        this.uses = uses;
        this.smart = smart;
        this.stupid = stupid;
        choice = new GauntletChoice(trials, uses);
        candidates = choice.bestOfEachMethod(isAllowed);
    }

    void print(PrintStream findings) {
        GauntletCall call = smart.call;
        findings.println("wins " + smart.wins());
        findings.println("aims " + smart.aimsToWin());
        findings.println("declared " + choice.isDeclaredPlayer(smart));
        findings.println("sole " + (candidates.size() == 1 || isPlainMove(smart)));
        findings.println("faulty-helper " + isFaultyHelper());
        findings.println("open-mode " + trials.stream().anyMatch(this::hasOpenEndedMode));
        boolean isMisnamed =
                GauntletChoice.isNamedStupid(smart) || GauntletChoice.isNamedPerson(smart);
        findings.println("misnamed " + isMisnamed);
        findings.println("smart-call " + shapeOf(smart));
        if (stupid != null) {
            findings.println("stupid-call " + shapeOf(stupid));
        }
        for (GauntletTrial other : candidates) {
            if (!other.call.method.equals(call.method) && isRival(other)) {
                findings.println("rival " + other.call);
            }
        }
        for (GauntletTrial trial : trials) {
            if ((trial.pauses || trial.showsDialog) && mayBeComputer(trial)) {
                String what = trial.showsDialog ? " shows a dialog" : " pauses";
                findings.println("hindrance " + trial.call + what);
                break;
            }
        }
        findings.println("pauses " + smart.pauses);
    }

    /** A call's count of piles, its count of constants and its move source, for evidence.rs. */
    private static String shapeOf(GauntletTrial trial) {
        String source = trial.source.isWhatIsLeft ? "left" : "taken";
        return String.format(
                "%s %s %s",
                trial.call.pileCount(),
                trial.call.constantCount(),
                trial.source.isResult() ? source : "field");
    }

    private static boolean isPlainMove(GauntletTrial trial) {
        return GauntletNames.isPlainMove(trial.call.method);
    }

    private boolean isFaultyHelper() {
        return !smart.isLegal() && !isPlainMove(smart) && uses.isUsed(smart.call.method);
    }

    private boolean hasOpenEndedMode(GauntletTrial trial) {
        return trial.call.hasMethodOf(smart.call)
                && trial.call.allValues().stream()
                        .anyMatch(value -> value.isOpenEnded && value.constants > 0);
    }

    /** Whether another method is as likely to be the smart player, and plays differently. */
    private boolean isRival(GauntletTrial other) {
        boolean isHelper = uses.uses(smart.call.method, other.call.method);
        if (isHelper || other.hasThrown && !choice.isDeclaredPlayer(other)) {
            return false;
        }
        // A caller may end the game on a small pile, so its legality says nothing.
        boolean isCaller = uses.uses(other.call.method, smart.call.method);
        boolean isAsLegal = isCaller || other.isLegal() == smart.isLegal();
        boolean playsAlike = other.wins() == smart.wins() && smart.aimsToWin() && isAsLegal;
        if (playsAlike || GauntletChoice.isNamedStupid(other)) {
            return false;
        } else if (choice.isDeclaredPlayer(smart)) {
            boolean isAttempt = other.aimsToWin() || GauntletChoice.isNamedSmart(other);
            return choice.isDeclaredPlayer(other) && (isAttempt || !smart.aimsToWin());
        } else if (isCaller) {
            return !other.varies() && (other.aimsToWin() || other.source.isResult());
        } else if (uses.isUsed(other.call.method) && !uses.isUsed(smart.call.method)) {
            // The game plays with the other method, and the chosen one is left over.
            return other.aimsToWin() || GauntletChoice.isNamedSmart(other);
        }
        boolean isInOtherFile =
                GauntletProject.outermost(other.call.type)
                        != GauntletProject.outermost(smart.call.type);
        boolean isNamesake = other.call.method.getName().equals(smart.call.method.getName());
        boolean isNamedSmart =
                GauntletChoice.isNamedSmart(other) && GauntletChoice.moveRank(other) > 0;
        return isInOtherFile && (isNamedSmart || (isNamesake && other.aimsToWin()));
    }

    /** Whether a call that pauses or shows a dialog may be the smart or the stupid player. */
    private boolean mayBeComputer(GauntletTrial trial) {
        if (trial == smart || trial == stupid) {
            return true;
        } else if (trial.asksPerson || GauntletChoice.isNamedPerson(trial)) {
            return false;
        }
        boolean isShared = uses.isShared(trial.call.method);
        if (!smart.aimsToWin()) {
            return isShared || GauntletChoice.moveRank(trial) > 0 || trial.call.isPlain();
        } else if (stupid == null && GauntletChoice.isNamedStupid(trial)) {
            return true;
        }
        boolean isCaller = isShared && uses.uses(trial.call.method, smart.call.method);
        return isCaller && !choice.isDeclaredPlayer(smart);
    }
}
