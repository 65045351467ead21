import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** Runs the student's code on a thread that we can abandon, if it loops or calls System.exit. */
final class GauntletGuard {
    /** Thrown when the student's code does not return. The message says why. */
    static final class Stuck extends Exception {
        private static final long serialVersionUID = 1;

        Stuck(String message) {
            super(message);
        }
    }

    /** Replaces System.in. It supplies its text, and throws an Error at any read beyond that. */
    static final class Keyboard extends InputStream {
        volatile boolean wasRead;

        /** Runs before the first byte is read. */
        volatile Runnable onFirstRead = () -> {};

        private volatile byte[] text = {};
        private int next;

        void type(String line) throws IOException {
            next = 0;
            text = line.getBytes("UTF-8");
        }

        @Override
        public int read() {
            if (!wasRead) {
                onFirstRead.run();
            }
            wasRead = true;
            if (next >= text.length) {
                // An Error passes through the usual "catch (Exception e) { ask again }".
                throw new Error("it reads the keyboard");
            }
            return text[next++];
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            bytes[offset] = (byte) read();
            return 1;
        }
    }

    /** The wall-clock limit, as a multiple of the CPU limit. */
    private static final int CLOCK_FACTOR = 30;

    final Keyboard keyboard = new Keyboard();

    /** Whether the last task slept. */
    boolean hasPaused;

    private ExecutorService executor;
    private Thread worker;
    private volatile int progress;

    GauntletGuard() {
        System.setIn(keyboard);
        // System.exit waits for the shutdown hooks. This hook never ends, so a student's call of
        // System.exit blocks its own thread and the search goes on.
        Runtime.getRuntime().addShutdownHook(new Thread(GauntletGuard::waitForEver));
    }

    private static void waitForEver() {
        while (true) {
            LockSupport.park();
        }
    }

    /** Gives the running task its full time again. A task calls this before each move. */
    void restartClock() {
        progress++;
    }

    /** Runs a task. The limit is in CPU time, so that a busy machine finds the same player. */
    <T> T run(Callable<T> task, long limitMillis) throws Stuck, ExecutionException {
        if (executor == null) {
            executor = Executors.newSingleThreadExecutor(body -> worker = new Thread(body));
        }
        hasPaused = false;
        Future<T> future = executor.submit(task);
        long limit = TimeUnit.MILLISECONDS.toNanos(limitMillis);
        int seen = progress - 1;
        long cpuStart = 0;
        long clockStart = 0;
        while (true) {
            try {
                return future.get(3, TimeUnit.MILLISECONDS);
            } catch (TimeoutException | InterruptedException stillRunning) {
                if (seen != progress) {
                    seen = progress;
                    cpuStart = cpuTime();
                    clockStart = System.nanoTime();
                }
            }
            if (worker.getState() == Thread.State.TIMED_WAITING) {
                // Cut the sleep short, or every trial would have to wait for it.
                hasPaused = true;
                worker.interrupt();
            } else if (worker.getState() != Thread.State.RUNNABLE && isExiting()) {
                throw abandon("calls System.exit");
            }
            long waited = System.nanoTime() - clockStart;
            if (cpuTime() - cpuStart > limit || waited > CLOCK_FACTOR * limit) {
                throw abandon("does not return");
            }
        }
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, came with Java 19.
    private long cpuTime() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return threads.getThreadCpuTime(worker.getId());
    }

    private boolean isExiting() {
        for (StackTraceElement frame : worker.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Shutdown")) {
                return true;
            }
        }
        return false;
    }

    private Stuck abandon(String why) {
        executor.shutdown();
        executor = null;
        worker.setPriority(GauntletLoopCheck.ABANDONED);
        return new Stuck(why);
    }
}
