import java.io.OutputStream;
import java.io.PrintStream;

/** Takes the place of a player's output, and keeps only its last bytes. */
final class GauntletTail extends OutputStream {
    private final byte[] ring = new byte[1024];
    private long written;
    private long forgotten;

    @Override
    public synchronized void write(int value) {
        ring[(int) (written++ % ring.length)] = (byte) value;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int skipped = Math.max(0, length - ring.length);
        written += skipped;
        for (int index = skipped; index < length; index++) {
            ring[(int) (written++ % ring.length)] = bytes[offset + index];
        }
    }

    synchronized long written() {
        return written;
    }

    synchronized void forget() {
        forgotten = written;
    }

    /** Prints the bytes written since the last call of forget, as far as they are still kept. */
    synchronized void show(PrintStream out) {
        for (long index = Math.max(forgotten, written - ring.length); index < written; index++) {
            out.write(ring[(int) (index % ring.length)]);
        }
        out.flush();
        forget();
    }
}
