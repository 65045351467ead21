import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;

/** A first test of each method. Add your own, and run: javac *.java && java -ea PlayerTest */
public class PlayerTest extends ElephantsAndRhinosPlayer {
    private static int failures;

    public static void main(String[] arguments) {
        if (!PlayerTest.class.desiredAssertionStatus()) {
            System.out.println("Assertions are off. Run: java -ea PlayerTest");
            System.exit(1);
        }
        ElephantsAndRhinos row =
                new ElephantsAndRhinos(new ArrayList<>(Arrays.asList("R", "E", " ", "R", "E")));
        test(
                "hasElephantAt",
                () -> {
                    assert hasElephantAt(row, 1) && !hasElephantAt(row, 0) : "wrong on " + row;
                });
        test(
                "hasRhinoAt",
                () -> {
                    assert hasRhinoAt(row, 0) && !hasRhinoAt(row, 2) : "wrong on " + row;
                });
        test(
                "hasPachydermAt",
                () -> {
                    assert hasPachydermAt(row, 3) && !hasPachydermAt(row, 2) : "wrong on " + row;
                });
        test(
                "pachydermCanMove",
                () -> {
                    assert pachydermCanMove(row, 1) && pachydermCanMove(row, 3) : "wrong on " + row;
                    assert !pachydermCanMove(row, 0) && !pachydermCanMove(row, 4)
                            : "wrong at the ends of " + row;
                });
        test(
                "moveableElephants",
                () -> {
                    assert new HashSet<>(moveableElephants(row)).equals(Collections.singleton(1))
                            : "wrong on " + row;
                });
        test(
                "moveableRhinos",
                () -> {
                    assert new HashSet<>(moveableRhinos(row)).equals(Collections.singleton(3))
                            : "wrong on " + row;
                });
        test(
                "getMove",
                () -> {
                    for (int side : new int[] {CombinatorialGame.LEFT, CombinatorialGame.RIGHT}) {
                        ElephantsAndRhinos after =
                                new ElephantsAndRhinosPlayer().getMove(row, side);
                        assert row.hasOption(side, after)
                                : "no move leads from " + row + " to " + after;
                    }
                });
        System.exit(failures == 0 ? 0 : 1);
    }

    private static void test(String name, Runnable body) {
        try {
            body.run();
            System.out.println("ok    " + name);
        } catch (AssertionError | RuntimeException failure) {
            failures++;
            boolean isOurs =
                    failure instanceof AssertionError
                            || failure instanceof UnsupportedOperationException;
            System.out.println("FAIL  " + name + ": " + (isOurs ? failure.getMessage() : failure));
            System.out.println("      at " + line(failure));
        }
    }

    /** The innermost line that is not in Java's own classes, which all have a package. */
    private static String line(Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!frame.getClassName().contains(".")
                    && !frame.getClassName().startsWith("Gauntlet")) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "an unknown line";
    }
}
