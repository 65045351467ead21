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
            "Gauntlet(Arguments|Bridge|Bytecode|Choice|ClassFiles|Course|Evidence|Fields|Guard|Helpers"
                + "|LoopCheck|Names|Nim|FieldPath|Project|Search|Spaces|Statics|Tail|Trial|Uses|Values?"
                + "|Calls?)(\\$.*)?|ElephantsAndRhinos(\\$.*)?|CombinatorialGame";

    private static final Path ROOT =
            Paths.get(System.getProperty("java.class.path").split(File.pathSeparator)[0]);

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

    /** The class file of one of the player's own classes. */
    static byte[] read(String name) throws IOException {
        return Files.readAllBytes(ROOT.resolve(name.replace('.', '/') + ".class"));
    }
}
