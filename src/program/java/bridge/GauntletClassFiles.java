import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Reads the folder of compiled classes, which is the first entry of the class path. */
final class GauntletClassFiles {
    /** The classes that are compiled along with a player, and are not the player's own. */
    private static final String OURS =
            "Gauntlet(Arguments|Bridge|Choice|ClassFiles|Course|Fields|Guard|Helpers|Names|Nim|Place"
                + "|Project|Search|Spaces|Statics|Tail|Trial|Values?|Ways?)(\\$.*)?"
                + "|ElephantsAndRhinos(\\$.*)?|CombinatorialGame";

    private static final Path ROOT =
            Paths.get(System.getProperty("java.class.path").split(File.pathSeparator)[0]);

    private static final int TEXT_TAG = 1;
    private static final int LITERAL_TAG = 8;

    /** The size of each other kind of entry in a class file's constant pool, by its tag. */
    private static final int[] ENTRY_BYTES = {
        0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
    };

    private GauntletClassFiles() {}

    /** Whether a class of this name is one of ours. */
    static boolean isOurs(String name) {
        return name.matches(OURS);
    }

    /** The names of the player's own classes, sorted. */
    static List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(ROOT)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                String path = ROOT.relativize(file).toString();
                String name = path.replaceAll("\\.class$", "").replaceAll("[/\\\\]", ".");
                if (path.endsWith(".class") && !isOurs(name)) {
                    names.add(name);
                }
            }
        }
        Collections.sort(names);
        return names;
    }

    /** The string literals in a class's code. */
    static List<String> literalsIn(Class<?> type) throws IOException {
        Path file = ROOT.resolve(type.getName().replace('.', '/') + ".class");
        DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
        in.skipBytes(8); // The magic number and the version.
        String[] texts = new String[in.readUnsignedShort()];
        List<Integer> references = new ArrayList<>();
        for (int index = 1; index < texts.length; index++) {
            int tag = in.readUnsignedByte();
            if (tag == TEXT_TAG) {
                texts[index] = in.readUTF();
            } else if (tag == LITERAL_TAG) {
                references.add(in.readUnsignedShort());
            } else if (in.skipBytes(ENTRY_BYTES[tag]) == 8) {
                index++; // A long or a double counts as two entries.
            }
        }
        List<String> literals = new ArrayList<>();
        for (int index : references) {
            literals.add(texts[index]);
        }
        return literals;
    }
}
