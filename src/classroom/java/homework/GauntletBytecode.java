import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Parses one of the student's class files. It gives the class's string literals, the calls that its
 * methods make, and a copy in which endless loops can be stopped. The format is in chapter 4 of the
 * JVM's specification.
 */
final class GauntletBytecode {
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    /** The size of each kind of constant pool entry, by tag. A text entry states its own size. */
    private static final int[] ENTRY_BYTES = {
        0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
    };

    /** The size of each instruction, by its opcode, 50 to a line. A 0 stands for a varying size. */
    private static final String INSTRUCTION_BYTES =
            "11111111111111112323322222111111111111111111111111"
                    + "11112222211111111111111111111111111111111111111111"
                    + "11111111111111111111111111111111311111111111111111"
                    + "11133333333333333332001111113333333553231133110433"
                    + "55";

    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int GOTO = 167;
    private static final int TABLESWITCH = 170;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESTATIC = 184;
    private static final int INVOKEINTERFACE = 185;
    private static final int WIDE = 196;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;

    private static final Map<String, GauntletBytecode> KNOWN = new ConcurrentHashMap<>();

    /** The string literals in the class's code. */
    final List<String> literals = new ArrayList<>();

    /** The calls that each method makes. A method is written as Owner.name(I)I. */
    final Map<String, List<String>> calls = new HashMap<>();

    /** The class file, with a call to GauntletLoopCheck in each loop. */
    final byte[] withLoopChecks;

    private final ByteBuffer in;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(written);

    /** Where the content of each entry of the constant pool starts. */
    private final int[] entries;

    /** The entry that is added to the pool for GauntletLoopCheck.check. */
    private final int loopCheck;

    static GauntletBytecode of(String name) throws IOException {
        if (!KNOWN.containsKey(name)) {
            KNOWN.put(name, new GauntletBytecode(name));
        }
        return KNOWN.get(name);
    }

    private GauntletBytecode(String name) throws IOException {
        in = ByteBuffer.wrap(GauntletClassFiles.read(name));
        copy(8); // The magic number and the version.
        entries = new int[in.getChar()];
        loopCheck = entries.length + 5;
        out.writeShort(loopCheck + 1);
        copyPool();
        addLoopCheckToPool();
        copy(6); // The flags, the class and its superclass.
        copy(2 * copyNumber()); // The interfaces.
        copyMembers(name); // The fields.
        copyMembers(name); // The methods.
        copy(in.remaining());
        withLoopChecks = written.toByteArray();
    }

    private void copy(int count) throws IOException {
        out.write(in.array(), in.position(), count);
        in.position(in.position() + count);
    }

    private int copyNumber() throws IOException {
        int number = in.getChar();
        out.writeShort(number);
        return number;
    }

    private void copyPool() throws IOException {
        List<Integer> strings = new ArrayList<>();
        for (int index = 1; index < entries.length; index++) {
            int tag = in.get();
            out.write(tag);
            entries[index] = in.position();
            copy(tag == TEXT ? copyNumber() : ENTRY_BYTES[tag]);
            if (tag == STRING) {
                strings.add(index);
            } else if (ENTRY_BYTES[tag] == 8) {
                index++; // A long or a double counts as two entries.
            }
        }
        for (int string : strings) {
            literals.add(text(part(string, 0)));
        }
    }

    private void addLoopCheckToPool() throws IOException {
        int first = entries.length;
        for (String text : new String[] {GauntletLoopCheck.class.getName(), "check", "()V"}) {
            out.write(TEXT);
            out.writeUTF(text);
        }
        out.write(CLASS);
        out.writeShort(first);
        out.write(NAME_AND_TYPE);
        out.writeShort(first + 1);
        out.writeShort(first + 2);
        out.write(METHOD);
        out.writeShort(first + 3);
        out.writeShort(first + 4);
    }

    /** The index of the first (0) or the second (1) pool entry that this entry refers to. */
    private int part(int entry, int place) {
        return in.getChar(entries[entry] + 2 * place);
    }

    private String text(int entry) throws IOException {
        int start = entries[entry];
        return new DataInputStream(new ByteArrayInputStream(in.array(), start, in.limit() - start))
                .readUTF();
    }

    private void copyMembers(String owner) throws IOException {
        for (int members = copyNumber(); members > 0; members--) {
            copy(2); // The flags.
            String member = owner + "." + text(copyNumber()) + text(copyNumber());
            for (int attributes = copyNumber(); attributes > 0; attributes--) {
                boolean isCode = text(copyNumber()).equals("Code");
                int length = in.getInt();
                if (isCode) {
                    copyCode(member, length);
                } else {
                    out.writeInt(length);
                    copy(length);
                }
            }
        }
    }

    /**
     * Copies a method's code, and records the calls in it. Each backward jump is sent through a
     * detour that calls GauntletLoopCheck. The detours go after the code, so no offsets change.
     * They have no stack map frames, so the search must run with the verifier off.
     */
    private void copyCode(String method, int attributeLength) throws IOException {
        int stackAndLocals = in.getInt();
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        ByteBuffer code = ByteBuffer.wrap(bytes);
        ByteBuffer detours = ByteBuffer.allocate(2 * bytes.length);
        calls.put(method, new ArrayList<>());
        for (int at = 0; at < bytes.length; at += instructionLength(code, at)) {
            int opcode = bytes[at] & 0xff;
            int detour = bytes.length + detours.position();
            boolean isJump =
                    (opcode >= IFEQ && opcode <= GOTO) || opcode == IFNULL || opcode == IFNONNULL;
            if (opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE) {
                calls.get(method).add(methodAt(code.getChar(at + 1)));
            } else if (isJump && code.getShort(at + 1) <= 0 && detour + 3 < Short.MAX_VALUE) {
                int target = at + code.getShort(at + 1);
                code.putShort(at + 1, (short) (detour - at));
                detours.put((byte) INVOKESTATIC).putShort((short) loopCheck);
                detours.put((byte) GOTO).putShort((short) (target - (detour + 3)));
            }
        }
        out.writeInt(attributeLength + detours.position());
        out.writeInt(stackAndLocals);
        out.writeInt(bytes.length + detours.position());
        out.write(bytes);
        out.write(detours.array(), 0, detours.position());
        copy(attributeLength - 8 - bytes.length);
    }

    private String methodAt(int entry) throws IOException {
        String owner = text(part(part(entry, 0), 0)).replace('/', '.');
        int nameAndType = part(entry, 1);
        return owner + "." + text(part(nameAndType, 0)) + text(part(nameAndType, 1));
    }

    private static int instructionLength(ByteBuffer code, int at) {
        int opcode = code.get(at) & 0xff;
        int length = INSTRUCTION_BYTES.charAt(opcode) - '0';
        if (length > 0) {
            return length;
        } else if (opcode == WIDE) {
            return (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
        }
        // A switch's table starts at the next multiple of 4, with the default.
        int table = (at + 4) / 4 * 4;
        if (opcode == TABLESWITCH) {
            int cases = code.getInt(table + 8) - code.getInt(table + 4) + 1;
            return table + 12 + 4 * cases - at;
        }
        return table + 8 + 8 * code.getInt(table + 4) - at;
    }
}
