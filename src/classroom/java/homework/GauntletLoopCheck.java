/** Ends an endless loop in the student's code. GauntletBytecode makes every loop call it. */
public final class GauntletLoopCheck {
    /**
     * The priority that marks an abandoned thread. Each copy of the student's classes has its own
     * copy of this class, so a static field could not carry the mark.
     */
    static final int ABANDONED = Thread.MIN_PRIORITY;

    private GauntletLoopCheck() {}

    /** Throws if the current thread has been abandoned. */
    public static void check() {
        if (Thread.currentThread().getPriority() == ABANDONED) {
            throw new Error("it does not return");
        }
    }
}
