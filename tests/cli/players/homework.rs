//! Homework as students write it: from the course's template, and the feedback that it gets.

use crate::support::{FILE, Folder, QUICKLY, course_player, jdks, needs, python, skip, utf16};

#[test]
fn the_course_template_compiles_runs_and_is_graded() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    folder.run("template course --out work").exits(0);
    folder
        .shell("cd work; javac *.java; java -ea PlayerTest")
        .exits(1)
        .says("at ElephantsAndRhinosPlayer.java:12")
        .says("FAIL  hasElephantAt: hasElephantAt is not written yet");
    let ran =
        folder.run("grade work").exits(0).says("work: 0 of 100").says("getMove is not written yet");
    assert!(ran.stderr.contains("The helpers:"), "{ran:?}");

    let mine = course_player("", "");
    folder
        .write(&format!("work/{FILE}"), &mine)
        .run("template course --out work")
        .exits(1)
        .says("overwrites nothing");
    assert_eq!(folder.read(&format!("work/{FILE}")), mine);
    folder
        .run("grade work --games 100 --size 10..40 -j 1")
        .exits(0)
        .says("20/20  legal play")
        .says("Its commonest blunder: it spent a free move");
    let rubric = folder.run("template rubric").stdout.replace("# name_blunders", "name_blunders");
    folder
        .write("quiet.toml", rubric)
        .run("grade work --games 100 --size 10..40 -j 1 --rubric quiet.toml")
        .exits(0)
        .omits("blunder");
}

#[test]
fn all_of_the_courses_api_is_there() {
    needs!("javac");
    let main = "public static void main(String[] words) throws Exception {
        ElephantsAndRhinos row = new ElephantsAndRhinos(new ArrayList<>(Arrays.asList(\"E\", \" \", \"R\")));
        Referee<ElephantsAndRhinos> referee = new Referee<>(new ElephantsAndRhinosPlayer(), new RandomPlayer<>(), row);
        java.util.concurrent.Callable<Integer> game = referee;
        String all = row.getPlayerName(CombinatorialGame.UNCOLORED) + row.playerNames + row.equals((CombinatorialGame) row)
            + referee.getPlayerRole(0) + referee.getCurrentPlayerName() + referee.getCurrentPlayerRole();
        referee.playToForfeit(10);
    }
    static class Window { public static void main(String[] words) { new RefereeWithSwingDisplay<>(null, null, new Missing()).call(); } }";
    Folder::new()
        .write(FILE, course_player("", main))
        .run(&format!("run elephants {FILE} --games 20 -j 1"))
        .exits(0)
        .omits("forfeited");
}

#[test]
fn a_main_without_a_class_speaks_the_protocol() {
    let is_new = |bin: &std::path::PathBuf| {
        Folder::new()
            .shell(&format!("{:?} -version", bin.join("javac")))
            .stdout
            .starts_with("javac 25")
    };
    let Some(bin) = jdks().into_iter().find(is_new) else {
        return skip("it needs JDK 25");
    };
    let folder = Folder::new();
    folder.write("Bot.java", "void main() { while (IO.readln() != null) IO.println(1); }");
    for game in ["nim", "elephants --starts starts"] {
        folder
            .write("starts", ".E..\n")
            .shell(&format!("PATH={bin:?}:$PATH gauntlet run {game} Bot.java --games 4"))
            .exits(0)
            .omits("forfeited");
    }
}

#[test]
fn a_missing_file_and_windows_line_ends_are_named() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("mine/bot.py", python("open('book.txt')", "")).write("mine/book.txt", "");
    folder.run("run nim mine/bot.py --games 4").says("book.txt lies beside the player");
    folder
        .write("run", "#!/bin/sh\r\nwhile read line; do echo 1; done\r\n")
        .shell("chmod +x run; gauntlet run nim ./run")
        .exits(1)
        .says("ends in CRLF");
    folder
        .write("wide.py", utf16(&python("", "")))
        .run("run nim wide.py")
        .exits(1)
        .says("wide.py is saved as UTF-16");
}

#[test]
fn accuracy_is_judged_only_where_the_deals_reach() {
    needs!("python3");
    let folder = Folder::new();
    let up_to_63 = "n = int(position); move = next((n - t for t in (63, 31, 15, 7, 3, 1) if t < n <= 2 * t), 1)";
    folder.write("bot.py", python("", up_to_63));
    folder
        .run("check nim bot.py --size 10..100")
        .exits(0)
        .says("100.0%")
        .omits("smallest blunders");
    folder.run("check nim bot.py --size 10..200").exits(0).says(", not 127");
}

#[test]
fn check_counts_blunders_by_reason_on_the_longest_boards_too() {
    Folder::new()
        .run("check elephants first --size 10000 --deal contested")
        .exits(0)
        .says("spent a free move while a gap was open");
}

#[test]
fn a_course_player_in_an_editors_package_plays() {
    needs!("javac");
    let folder = Folder::new();
    let player = course_player("Helper.help();", "");
    folder.write(&format!("work/src/owls/{FILE}"), format!("/* Ours. */ package owls;\n{player}"));
    folder
        .write("work/src/owls/Helper.java", "package owls; class Helper { static void help() {} }");
    folder.write("work/src/owls/Player.java", "package owls; abstract class Player<G> {}");
    folder.run("run elephants work --games 20 -j 1").exits(0).omits("forfeited");
}

#[test]
fn a_helper_that_is_nearly_right_is_told_the_difference() {
    needs!("javac", "sandbox");
    let members = r#"
        boolean hasElephantAt(ElephantsAndRhinos p, int i) { return true; }
        static boolean hasRhinoAt(ElephantsAndRhinos p, int i) { return false; }
        static boolean hasPachydermAt(int i, ElephantsAndRhinos p) { return true; }
        static boolean pachydermCanMove(ElephantsAndRhinos p, int i) { return next(p, i).isEmpty(); }
        static String next(ElephantsAndRhinos p, int i) { return p.getSpaces().get(i + 1); }
        static ArrayList<String> movableElephants(ElephantsAndRhinos p) { return null; }
        static int[] moveableRhinos(ElephantsAndRhinos p) { return null; }"#;
    Folder::new()
        .write(FILE, course_player("", members))
        .run(&format!("grade {FILE} {QUICKLY}"))
        .exits(0)
        .says("Your hasElephantAt(ElephantsAndRhinos, int) is close, but it is not static.")
        .says("On the board `R` it returned false at index 0, but the answer is true.")
        .says("it must take the position, and then the index")
        .says("in next (ElephantsAndRhinosPlayer.java:21)")
        .says("called by pachydermCanMove (ElephantsAndRhinosPlayer.java:20)")
        .says("must be spelt moveableElephants, and it returns ArrayList<String> and not")
        .says("it returns int[] and not ArrayList<Integer>")
        .omits("another seed");
}

#[test]
fn a_class_hears_nothing_of_the_protocol_and_a_crash_nothing_of_blunders() {
    needs!("javac", "sandbox");
    for (mistake, limits, words) in [
        ("while (cells.size() == 3) {}", "--move-time 100ms", "is there a loop that never ends?"),
        (
            "if (cells.size() == 3) cells.get(9);",
            "",
            "in getMove (ElephantsAndRhinosPlayer.java:5)",
        ),
    ] {
        let folder = Folder::new();
        folder.write(FILE, course_player(mistake, ""));
        for command in ["check elephants --games 4", "grade --games 4 --size 10..40 -j 1"] {
            let ran = folder.run(&format!("{command} {FILE} {limits}"));
            ran.says(words).omits("flush").omits("standard output").omits("blunder");
        }
    }
    let chatty = course_player("for (int n = 0; n < 9; n++) System.out.println(position);", "");
    Folder::new()
        .write(FILE, chatty)
        .run(&format!("check elephants {FILE} --games 2"))
        .says("prints a great deal");
}

#[test]
fn the_courses_referee_shows_wins_forfeits_and_the_illegal_move() {
    needs!("javac");
    let folder = Folder::new();
    folder.run("template course --out .").exits(0);
    let main = r#"import java.util.*;
        public class Try extends Player<ElephantsAndRhinos> {
            public ElephantsAndRhinos getMove(ElephantsAndRhinos position, int id) { return position; }
            public static void main(String[] words) {
                ElephantsAndRhinos row = new ElephantsAndRhinos(new ArrayList<>(Arrays.asList("E", " ", " ", "R")));
                new Referee<>(new Try(), new RandomPlayer<>(), row).gauntlet(10);
                new Referee<>(new Try(), new RandomPlayer<>(), row).call();
            }
        }"#;
    folder
        .write("Try.java", main)
        .shell("javac *.java; java Try")
        .exits(0)
        .says("Try (Left) forfeits by an illegal move\n  from [ E |   |   | R ]")
        .says("Try (Left) won 0 of 10 games (0.0%), and forfeited 10.")
        .says("RandomPlayer (Right) wins.");
}
