import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Speaks gauntlet's line protocol on behalf of a student's class. */
abstract class GauntletBridge {
    /** Printing is noted as heavy once it exceeds this many bytes plus 20 for each request. */
    private static final long HEAVY_BYTES = 100_000;

    private static final int MAX_FRAMES = 5;

    /** Set by a replay, which shows what was printed at each move. */
    private static final boolean SHOWS_PRINTING = System.getenv("GAUNTLET_SHOWS_PRINTING") != null;

    private final GauntletTail tail = new GauntletTail();
    private final Set<String> notes = new HashSet<>();
    private Boolean canRemember;

    /** A player's mistake that is reported by its message alone, without a stack trace. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    /** A reason why the player cannot play at all. It may have several lines. */
    static final class CannotStart extends Exception {
        private static final long serialVersionUID = 1;

        CannotStart(String message) {
            super(message);
        }
    }

    /** The reply to the fields of one request. */
    abstract String reply(String[] request) throws Exception;

    /** Loads one of the player's classes without running its static initialisers. */
    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, GauntletBridge.class.getClassLoader());
    }

    /**
     * Formats a move as a reply. Echoing the request's seed lets the referee interleave games, so
     * the seed is left out if the player could remember anything between moves.
     */
    final String asReply(Object move, Class<?> player, String[] request) {
        if (canRemember == null) {
            canRemember = GauntletFields.canRemember(player);
        }
        return canRemember ? String.valueOf(move) : move + " " + request[3];
    }

    /** Tells the referee something by writing a file of this name. Only the first note counts. */
    final void note(String name, String content) throws IOException {
        if (notes.add(name)) {
            Path file = Paths.get(System.getProperty("gauntlet.notes"), name);
            if (!Files.exists(file)) {
                Files.write(file, content.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    /** Answers requests until the input ends. */
    final void serve() throws IOException {
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, "UTF-8"), 1 << 16);
        OutputStream replies = new BufferedOutputStream(System.out);
        PrintStream errors = System.err;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(tail));
        System.setErr(System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> tail.show(errors)));
        long count = 0;
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String reply;
            try {
                reply = reply(line.split(" "));
                if (SHOWS_PRINTING) {
                    tail.show(errors);
                }
                tail.forget();
            } catch (CannotStart reason) {
                reply = "cannot-start " + reason.getMessage().replace('\n', '\t');
            } catch (Throwable failure) {
                tail.show(errors);
                reply = "error " + describe(failure);
            }
            if (tail.written() > HEAVY_BYTES + 20 * ++count) {
                note("heavy-printing", "");
            }
            byte[] bytes = (reply + "\n").getBytes(StandardCharsets.UTF_8);
            replies.write(bytes, 0, bytes.length);
            if (!requests.ready()) {
                replies.flush();
            }
        }
        // Threads that the player left running would keep the process alive.
        System.exit(0);
    }

    /**
     * The original exception, without the wrappers that reflection or a static initialiser adds.
     */
    static Throwable unwrapped(Throwable thrown) {
        Throwable failure = thrown;
        while (failure.getCause() != null
                && (failure instanceof InvocationTargetException
                        || failure instanceof ExceptionInInitializerError)) {
            failure = failure.getCause();
        }
        return failure;
    }

    /**
     * Describes an exception, with the stack frames of the player's own code. A reply must be one
     * line, so tabs stand for line breaks.
     */
    static String describe(Throwable thrown) {
        Throwable failure = unwrapped(thrown);
        if (failure instanceof Refusal) {
            return failure.getMessage();
        }
        String text = failure.toString();
        text = text.substring(0, Math.min(text.length(), 300)).replaceAll("\\s", " ");
        // A set, because endless recursion repeats its frames.
        Set<String> frames = new LinkedHashSet<>();
        boolean isInGetMove = false;
        for (StackTraceElement frame : failure.getStackTrace()) {
            // Skip the compiler's bridge method: a second getMove, which only calls the student's.
            boolean isGetMove = frame.getMethodName().equals("getMove");
            if (isGetMove && isInGetMove) {
                continue;
            }
            isInGetMove = isGetMove;
            String owner = frame.getClassName();
            boolean isOwn =
                    !owner.matches("(javax?|jdk|sun)\\..*") && !GauntletClassFiles.isOurs(owner);
            if (isOwn && frames.size() < MAX_FRAMES) {
                frames.add(
                        frame.getMethodName()
                                + " ("
                                + frame.getFileName()
                                + ":"
                                + frame.getLineNumber()
                                + ")");
            }
        }
        return frames.isEmpty() ? text : text + "\tin " + String.join("\tcalled by ", frames);
    }
}
