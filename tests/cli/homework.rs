//! Homework as students write it: from the course's template, and Nim classes of any shape.

use crate::java::{FILE, course_player, jdks};
use crate::submissions::zip;
use crate::support::{Folder, needs, python, utf16};

/// Sets `take` to the smart move for a pile of `n`.
const SMART: &str =
    "int t = 1; while (2 * t + 1 <= n) t = 2 * t + 1; int take = Math.max(1, n - t);";
const PILE: &str =
    "public class Pile { private int count; public Pile(int count) { this.count = count; }
    public int getCount() { return count; } public void remove(int taken) { count -= taken; } }";

/// Writes `work/Pile.java`, and a class in which `@` stands for [`SMART`].
fn homework(file: &str, class: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("work/Pile.java", PILE)
        .write(&format!("work/{file}.java"), class.replace('@', SMART));
    folder
}

/// Asserts that it makes the very moves of `perfect`, and returns what was said.
#[track_caller]
fn assert_smart(folder: &Folder, player: &str) -> String {
    let ran =
        folder.run(&format!("run nim first {player} perfect --games 200 --out out.csv")).exits(0);
    let rows = folder.rows("out.csv");
    assert_eq!(
        [&rows[0]["wins"], &rows[0]["plies"]],
        [&rows[1]["wins"], &rows[1]["plies"]],
        "{ran:?}"
    );
    (ran.stdout + &ran.stderr).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_course_template_compiles_runs_and_is_graded() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    folder.run("template course --out work").exits(0);
    folder
        .shell("cd work; javac *.java; java -ea PlayerTest")
        .exits(0)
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
        .run("grade work --games 100")
        .exits(0)
        .says("20/20  legal play")
        .says("Its commonest blunder: it spent a free move");
    let rubric = folder.run("template rubric").stdout.replace("# name_blunders", "name_blunders");
    folder
        .write("quiet.toml", rubric)
        .run("grade work --games 100 --rubric quiet.toml")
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
        .run(&format!("run elephants {FILE} --games 20"))
        .exits(0)
        .omits("forfeited");
}

#[test]
fn a_nim_class_is_bound_by_its_types() {
    needs!("javac");
    for (file, class, arguments, binding) in [
        (
            "SmartComputer",
            "class SmartComputer { SmartComputer(String name) {} int move(int n) { @ return take; } }",
            "",
            "its result",
        ),
        (
            "Player",
            "public interface Player { int move(int n); } class Stupid implements Player { public int move(int n) { return 1; } } class Smart implements Player { public int move(int n) { @ return take; } }",
            "",
            "Smart",
        ),
        (
            "SmartPlayer",
            "class SmartPlayer { int playerMove(Pile pile) { int n = pile.getCount(); @ return take; } }",
            "",
            "playerMove(Pile)",
        ),
        (
            "SmartComputer",
            "class SmartComputer { void play(Pile pile) { int n = pile.getCount(); @ pile.remove(take); } }",
            "",
            "the pile's change",
        ),
        (
            "SmartComputer",
            "class SmartComputer { Pile pile; SmartComputer(Pile p, String name) { pile = p; } void move() { int n = pile.getCount(); @ pile.remove(take); } }",
            "",
            "move()",
        ),
        (
            "Computer",
            "class Computer { int mode, last; Computer(int m) { mode = m; } int getMode() { return mode; } int getTaken() { return last; } void move(int n) { @ last = mode == 2 ? take : 1; } }",
            ":2",
            "getTaken()",
        ),
    ] {
        let said = assert_smart(&homework(file, class), &format!("work{arguments}"));
        assert!(said.contains("plays through") && said.contains(binding), "{said}");
    }
}

#[test]
fn nothing_is_guessed_and_a_fault_of_set_up_is_one_message() {
    needs!("javac");
    for (file, class, advice) in [
        (
            "Computer",
            "class Computer { Computer(int mode) {} int move(int n) { return 1; } }",
            "Computer.java:2",
        ),
        (
            "Players",
            "class SmartOne { int play(int n) { return 1; } } class SmartTwo { int play(int n) { return 1; } }",
            "Players.java:SmartOne",
        ),
        (
            "Game",
            "public class Game { public static void main(String[] words) { System.out.println(\"Welcome!\"); } }",
            "public int move(int marbles)",
        ),
    ] {
        homework(file, class)
            .run(&format!("run nim work/{file}.java"))
            .exits(1)
            .says(advice)
            .omits("forfeited");
    }
}

#[test]
fn a_rubric_carries_the_players_arguments() {
    needs!("javac", "sandbox");
    let folder = homework(
        "Computer",
        "class Computer { int mode; Computer(int m) { mode = m; } int move(int n) { @ return mode == 2 ? take : 1; } }",
    );
    let rubric = folder.run("template nim-rubric").exits(0).stdout;
    folder
        .write("r.toml", &rubric)
        .run("grade work --rubric r.toml")
        .exits(0)
        .says("0 of 100")
        .says("Computer.java:2");
    folder
        .write("r.toml", rubric.replace("# player", "player"))
        .run("grade work --rubric r.toml")
        .exits(0)
        .says("100 of 100");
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
        assert!(!crate::support::skip("it needs JDK 25"));
        return;
    };
    let folder = Folder::new();
    folder.write("Bot.java", "void main() { while (IO.readln() != null) IO.println(1); }");
    for game in ["nim", "elephants --starts starts"] {
        folder
            .write("starts", ".E..\n")
            .shell(&format!("PATH={bin:?}:$PATH gauntlet run {game} Bot.java --games 4"))
            .exits(0);
    }
}

#[test]
fn every_command_finds_the_same_player_in_a_project_or_its_zip() {
    needs!("javac");
    let class = format!(
        "package nim; public class SmartComputer {{ public int move(int n) throws Exception {{ getClass().getResourceAsStream(\"book.txt\").close(); {SMART} return take; }} }}"
    );
    let files = [
        ("src/nim/SmartComputer.java", class.as_bytes()),
        ("src/nim/book.txt", b"1"),
        ("dist/javadoc/script.js", b"function show() {}"),
    ];
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(&format!("work/{name}"), content);
    }
    folder.write("work.zip", zip(&files));
    assert_smart(&folder, "work");
    assert_smart(&folder, "work.zip");
    folder.run("check nim work.zip").exits(0).says("No faults.").omits("request's seed");
    folder.run("compare nim work.zip perfect --games 100").exits(0).says("never differed");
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
    folder.run("run elephants work --games 20").exits(0).omits("forfeited");
}
