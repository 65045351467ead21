//! The course's Java players, unchanged.

use std::fs;

use crate::support::{FILE, Folder, Ran, course_player, jdks, needs, source};

#[test]
fn a_students_folder_plays_as_it_is() {
    needs!("javac");
    let folder = Folder::new();
    let player = course_player("System.out.println(Chatter.about(position)); // caf\u{e9}", "")
        .replace('\n', "\r\n");
    let windows_1252: Vec<u8> = player.chars().map(|c| c as u8).collect();
    folder
        .write(&format!("team/{FILE}"), windows_1252)
        .write(
            "team/Chatter.java",
            "\u{feff}class Chatter { static String about(Object o) { return Extra.MARK + o; } }",
        )
        .write("team/Misc.java", "class Misc {} class Extra { static String MARK = \"\u{2713}\"; }")
        .write("team/Player.java", "a copy that does not compile")
        .write("team/ElephantsAndRhinos.class", "stale")
        .write("team/Unused.java", "class Unused { broken }");
    let rows = folder.results("run elephants random team first --size 0..80 --games 300 -j 1");
    for column in ["wins", "plies", "opponent_forfeits"] {
        assert_eq!(rows[0][column], rows[1][column]);
    }
    assert_eq!(fs::read_dir(folder.path("team")).unwrap().count(), 6);
}

#[test]
fn the_classes_that_a_leftover_main_uses_all_work() {
    needs!("javac");
    let members = r#"
    static {
        ElephantsAndRhinos start = new ElephantsAndRhinos(new ArrayList<>(Arrays.asList("E", " ", "R")));
        PositionFactory<ElephantsAndRhinos> factory = new ElephantsAndRhinos.PositionBuilder(10, .3);
        Player<ElephantsAndRhinos> random = new RandomPlayer<>();
        Referee<ElephantsAndRhinos> one = new Referee<>(new ElephantsAndRhinosPlayer(), random, start);
        one.setDelay(1); one.setAttempts(2); one.setPrint(false);
        double[] rates = new Referee<>(random, random, factory).gauntlet(50, false);
        Collection<CombinatorialGame> options = start.getOptions(CombinatorialGame.otherPlayer(0));
        Object[] facts = {start, options, one.call(), one.getDelay(), one.getPlayerName(1), Arrays.toString(one.gauntlet(4)),
            Math.round(rates[0] + rates[1]), start.hasOption(1, options.iterator().next()), start.hasOption(0, start),
            start.playerHasAnOption(0), start.clone().equals(start), start.clone().hashCode() == start.hashCode(),
            ElephantsAndRhinos.getName()};
        if (true) throw new IllegalStateException(Arrays.toString(facts));
    }"#;
    Folder::new().write(FILE, course_player("", members)).run(&format!("replay elephants {FILE} --number 0")).says(
        "[[ E |   | R ], [[ E | R |   ]], 0, 1, RandomPlayer, [0.5, 0.5, 0.0], 1, true, false, true, true, true, Elephants and Rhinos]",
    );
}

#[test]
fn a_mistake_forfeits_one_game_without_a_restart() {
    needs!("javac");
    let members = r#"static int deep(int n) { return deep(n + 1) + 1; }
    static { try (java.io.Writer log = new java.io.FileWriter("starts", true)) { log.write("x"); } catch (Exception e) {} }"#;
    for (mistake, words) in [
        ("cells.get(99);", "in getMove (ElephantsAndRhinosPlayer.java:5)"),
        ("deep(0);", "in deep (ElephantsAndRhinosPlayer.java:16)"),
        ("return null;", "getMove returned null"),
        ("return position;", "returned the board unchanged"),
        (
            "Collections.reverse(cells); return new ElephantsAndRhinos(cells);",
            "on `E.R` failed: getMove returned `R.E`",
        ),
    ] {
        let folder = Folder::new();
        let body = format!("if (cells.size() == 3) {{ System.out.println(\"oh no\"); {mistake} }}");
        folder.write(FILE, course_player(&body, members)).write("boards", "E.R\nE..R\n");
        let ran = folder.run(&format!("run elephants {FILE} --starts boards -j 1")).exits(0);
        ran.says("forfeited 2 of 8").says(words).says("| oh no");
        assert_eq!(folder.read("starts"), "xx", "only the examination's two processes start");
    }
}

#[test]
fn what_keeps_a_player_from_starting_is_explained() {
    needs!("javac");
    let folder = Folder::new();
    folder.write(FILE, course_player("int x = missing;", ""));
    folder
        .run("run elephants .")
        .exits(1)
        .says("ElephantsAndRhinosPlayer.java:5: error: cannot find symbol");
    folder.run("run nim .").exits(1).says("it plays elephants, not nim");
    Ran::by(folder.command("run elephants .").env("PATH", "").env_remove("JAVA_HOME"))
        .exits(1)
        .says("it needs a JDK");
}

#[test]
fn a_nim_class_in_a_package_plays_through_its_move_method() {
    needs!("javac");
    let folder = Folder::new();
    folder.write(
        "src/nim/Player.java",
        "package nim; public interface Player { int move(int marbles); }",
    );
    folder.write("src/util/Bits.java", "package util; public class Bits { public static int target(int n) { return Integer.highestOneBit(n + 1) - 1; } }");
    folder.write(
        "src/nim/SmartComputer.java",
        "package nim; import util.*;
        public class SmartComputer implements Player {
            public int move(int marbles) { System.out.println(marbles); return Math.max(1, marbles - Bits.target(marbles)); }
            public static void main(String[] arguments) { System.exit(1); }
        }",
    );
    let rows = folder.results("run nim random src/nim/SmartComputer.java perfect --games 500 -j 1");
    assert_eq!(rows[0]["plies"], rows[1]["plies"]);
}

#[test]
fn a_static_move_plays_whatever_a_leftover_main_does() {
    needs!("javac");
    let class = "class Bot { static int move(int n) { return n / 2; }
        public static void main(String[] a) { new java.util.Scanner(System.in).nextInt(); } }";
    let rows = Folder::new()
        .write("Bot.java", class)
        .results("run nim random Bot.java last --games 100 -j 1");
    assert_eq!(rows[0]["plies"], rows[1]["plies"]);
}

#[test]
fn get_spaces_cannot_be_told_from_a_copy() {
    needs!("javac");
    for bin in jdks() {
        let [javac, java] = ["javac", "java"].map(|program| bin.join(program));
        let [course, test] =
            ["src/classroom/java/course", "tests/java/SpacesTest.java"].map(source);
        let compile = format!("{javac:?} -nowarn -d . -sourcepath {course:?} {test:?}");
        // The test compares exceptions' messages. Without this option, which players get too, the
        // JVM drops a message once it has optimised the code that throws it.
        let run = format!("{java:?} -XX:-OmitStackTraceInFastThrow -cp . SpacesTest");
        Folder::new().shell(&format!("{compile}; {run}")).exits(0).says("calls agreed");
    }
}

#[test]
fn our_classes_are_compiled_once_and_again_if_their_cache_is_damaged_or_missing() {
    needs!("javac");
    let folder = Folder::new();
    folder.write(FILE, course_player("", ""));
    let play = |cache: &str| {
        let run = format!("XDG_CACHE_HOME=$PWD/{cache} gauntlet run elephants {FILE} --games 2");
        folder.shell(&run).exits(0).omits("forfeited");
    };
    play("cache");
    let entry = fs::read_dir(folder.path("cache/gauntlet/java")).unwrap().next().unwrap().unwrap();
    let class = entry.path().join("GauntletCourse.class");
    let compiled = fs::read(&class).unwrap();
    let written = || class.metadata().unwrap().modified().unwrap();

    let first_written = written();
    play("cache");
    assert_eq!(written(), first_written);

    fs::write(&class, &compiled[..100]).unwrap();
    play("cache");
    assert_eq!(fs::read(&class).unwrap(), compiled);

    // No folder can be made inside a file.
    play(FILE);
}

#[test]
fn a_renamed_copy_of_a_course_class_is_ignored_and_a_player_type_of_ones_own_is_used() {
    needs!("javac");
    let folder = Folder::new();
    let player = course_player("", "");
    folder
        .write(&format!("copy/{FILE}"), &player)
        .write("copy/ElephantsAndRhinos (1).java", "public class ElephantsAndRhinos {}")
        .write(
            &format!("own/{FILE}"),
            player + "abstract class Player<G> { abstract G getMove(G position, int id); }",
        );
    for team in ["copy", "own"] {
        folder.run(&format!("run elephants {team}/{FILE} --games 2")).exits(0).omits("forfeited");
    }
}

#[test]
fn a_students_class_may_have_the_name_of_one_in_the_jdk_that_ours_use() {
    needs!("javac");
    let folder = Folder::new();
    folder.write("work/Thread.java", "class Thread { int move(int n) { return n / 2; } }");
    let rows = folder.results("run nim random work last --games 100 -j 1");
    assert_eq!(rows[0]["plies"], rows[1]["plies"]);
}
