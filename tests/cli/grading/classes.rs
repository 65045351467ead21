//! Classes as course sites hand them over.

use crate::support::{Folder, GRADE, NIM_RUBRIC, download, needs, python, summary, zip};

const SMART: &str =
    "public class SmartComputer implements Player { public int move(int n) { return 1; } }";
const PLAYER: &str = "public interface Player { int move(int n); }";

/// The rows of the class, which are the same for its zip.
#[track_caller]
fn graded(folder: &Folder) -> Vec<String> {
    let [rows, zipped] = ["class", "class.zip"]
        .map(|path| folder.results(&format!("grade {path} --rubric rubric.toml")));
    let cells = |row| summary(row, &["team", "student", "student_id", "late", "total"]);
    let [rows, zipped] = [&rows, &zipped].map(|rows| Vec::from_iter(rows.iter().map(cells)));
    assert_eq!(rows, zipped);
    rows
}

#[test]
fn a_students_uploads_to_canvas_are_one_submission() {
    needs!("python3", "javac", "sandbox");
    let [bot, helped] = ["", "import util; open('level-1.txt')"].map(|prelude| python(prelude, ""));
    let project = zip(&[("bot.py", bot.as_bytes())]);
    let folder = download(&[
        ("aaa_11_901_SmartComputer-1.java", SMART.as_bytes()),
        ("aaa_11_902_Player.java", PLAYER.as_bytes()),
        ("bbb_LATE_12_99_bot.py", b"1 / 0"),
        ("bbb_LATE_12_903_bot-1.py", helped.as_bytes()),
        ("bbb_LATE_12_904_util-2.py", b""),
        ("bbb_LATE_12_905_level-1.txt", b""),
        ("ccc_13_906_Nim.zip", &project),
        ("ccc_13_907_broken.zip", b""),
        ("ccc_14_908_Nim.zip", &project),
        ("ddd_15_909_owlsProject1.zip", &project),
        ("eee_16_text.html", b""),
        ("fff_LATE_17_link.html", b""),
    ]);
    assert_eq!(
        graded(&folder),
        [
            "aaa | aaa | 11 |  | 3.5",
            "bbb | bbb | 12 | yes | 3.5",
            "ccc_13 | ccc | 13 |  | 3.5",
            "ccc_14 | ccc | 14 |  | 3.5",
            "eee | eee | 16 |  | 0",
            "fff | fff | 17 | yes | 0",
            "owls | ddd | 15 |  | 3.5"
        ]
    );
    for name in ["DDD", "15", "owls"] {
        let rows = folder.results(&format!("grade class --rubric rubric.toml --only {name}"));
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["team"])), ["owls"]);
    }
}

#[test]
fn moodle_and_blackboard_name_their_students_too() {
    needs!("python3", "sandbox");
    let bot = python("", "");
    let (bot, owls) = (bot.as_bytes(), zip(&[("bot.py", bot.as_bytes())]));
    let moodle = download(&[
        ("Aa Ze\u{301}_21_assignsubmission_file/bot.py", bot),
        ("Aa Ze\u{301}_21_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Bb Yy_22_assignsubmission_file_/owlsProject1.zip", &owls),
        ("Cc Xx_23_assignsubmission_onlinetext/onlinetext.html", b""),
    ]);
    assert_eq!(
        graded(&moodle),
        ["Aa Zé | Aa Zé | 21 |  | 3.5", "Cc Xx | Cc Xx | 23 |  | 0", "owls | Bb Yy | 22 |  | 3.5"]
    );
    let blackboard = download(&[
        ("Lab_1_a_x_attempt_2026-01-02-03-04-05.txt", b""),
        ("Lab_1_a_x_attempt_2026-01-02-03-04-05_bot.py", b"1 / 0"),
        ("Lab_1_a_x_attempt_2026-01-03-00-00-00_bot.py", bot),
        ("Lab_1_b_x_attempt_2026-01-02-03-04-05_Archive.zip", &zip(&[("bot.py", bot)])),
    ]);
    assert_eq!(graded(&blackboard), ["a_x | a_x | a_x |  | 3.5", "b_x | b_x | b_x |  | 3.5"]);
}

#[test]
fn a_students_latest_version_is_graded() {
    needs!("python3", "sandbox");
    let (good, helped) = (python("", ""), python("import util", ""));
    let (good, bad) = (good.as_bytes(), python("", "move = 0"));
    let bad = bad.as_bytes();
    let folder = download(&[
        ("a_1_1_hw.zip", &zip(&[("hw/bot.py", bad)])),
        ("a_1_2_hw_final.zip", &zip(&[("hw_final/bot.py", good)])),
        ("b_2_3_nim.py", bad),
        ("b_2_4_nim2.py", good),
        ("c_3_5_hw.zip", &zip(&[("hw/bot.py", bad), ("hw/util.py", b"")])),
        ("c_3_6_bot.py", helped.as_bytes()),
        ("Lab_d_attempt_2026-01-02-00-00-00_bot.py", bad),
        ("Lab_d_attempt_2026-01-03-00-00-00_mine.py", good),
    ]);
    let rows = graded(&folder);
    assert!(rows.len() == 4 && rows.iter().all(|row| row.ends_with("3.5")), "{rows:#?}");
}

#[test]
fn a_row_follows_its_student_and_nobody_elses_is_replaced() {
    needs!("python3", "sandbox");
    let project = |body| zip(&[("bot.py", python("", body).as_bytes())]);
    let folder = download(&[
        ("a_1_1_owlsProject1.zip", &project("move = 0")),
        ("b_2_2_owlsProject1.zip", &project("")),
        ("marks.xlsx", b""),
        ("notes.txt", b""),
    ]);
    folder.run(GRADE).exits(0);
    let book = folder.read("grades.csv");
    let remarks = book.lines().zip(["remark", "of a", "of b"]);
    folder.write(
        "grades.csv",
        String::from_iter(remarks.map(|(line, remark)| format!("{line},{remark}\n"))),
    );
    folder.shell("rm class/*.zip").exits(0);
    folder
        .write("class/a_1_3_Archive.zip", project(""))
        .write("class/c_3_4_owlsProject1.zip", project(""));
    folder.run(&format!("{GRADE} --resume")).exits(0);
    let rows: Vec<_> = folder
        .rows("grades.csv")
        .iter()
        .map(|row| summary(row, &["student", "total", "remark"]))
        .collect();
    assert_eq!(rows, ["a | 3.5 | of a", "b | 3.5 | of b", "c | 3.5 | "]);
}

#[test]
fn what_tools_and_systems_add_to_a_project_is_ordinary() {
    needs!("python3", "javac", "sandbox");
    let (bot, in_package) = (python("", ""), |class| format!("package nim.game; {class}"));
    let bot = bot.as_bytes();
    let modules: Vec<String> =
        (0..5_200).map(|n| format!("venv/lib/site-packages/m{n}.py")).collect();
    let cluttered = modules.iter().map(|name| (&**name, &b""[..])).chain([("bot.py", bot)]);
    let nested = zip(&[("inner.zip", &zip(&[("bot.py", bot)]))]);
    let folder = download(&[
        ("copies/SmartComputer (1).java", SMART.as_bytes()),
        ("copies/Player (1).java", PLAYER.as_bytes()),
        ("data/src/bot.py", python("open('caf\u{e9}.txt')", "").as_bytes()),
        ("data/cafe\u{301}.txt", b""),
        ("docs/src/nim/game/SmartComputer.java", in_package(SMART).as_bytes()),
        ("docs/src/nim/game/Player.java", in_package(PLAYER).as_bytes()),
        ("docs/dist/javadoc/script.js", b"function show(type) {}"),
        ("javadoc-beside/SmartComputer.java", SMART.as_bytes()),
        ("javadoc-beside/Player.java", PLAYER.as_bytes()),
        ("javadoc-beside/element-list", b""),
        ("javadoc-beside/search.js", b"readline"),
        ("by-dot/nim/__main__.py", python("from .util import ONE", "").as_bytes()),
        ("by-dot/nim/util.py", b"ONE = 1"),
        ("by-name/src/nim/bot.py", python("from nim.util import ONE", "").as_bytes()),
        ("by-name/src/nim/util.py", b"ONE = 1"),
        ("called-test/Test/src/bot.py", bot),
        ("kept/old/bot.py", python("", "move = 0").as_bytes()),
        ("kept/mine.py", bot),
        ("nested-deeper/data.zip", b"corrupt"),
        ("dropbox.zip", &zip(&[("/", b""), ("bot.py", bot)])),
        ("nested.zip", &nested),
        ("nested-deeper/hand-in.zip", &nested),
        ("script.zip", &zip(&[("bot", b"#!/bin/sh\nwhile read -r _; do echo 1; done\n")])),
        ("venv.zip", &zip(&cluttered.collect::<Vec<_>>())),
    ]);
    let rows = graded(&folder);
    assert!(rows.len() == 13 && rows.iter().all(|row| row.ends_with("3.5")), "{rows:#?}");
}

#[test]
fn a_folder_of_one_programs_sources_is_one_submission() {
    needs!("javac", "python3", "sandbox");
    let game =
        "public class Game { Player player; Pile pile; public static void main(String[] a) {} }";
    let bot = python("", "");
    for files in [
        &[
            ("SmartPlayer.java", &*SMART.replace("SmartComputer", "SmartPlayer")),
            ("Player.java", PLAYER),
            ("Pile.java", "public class Pile {}"),
            ("Game.java", game),
        ][..],
        &[
            ("bot.py", &bot),
            ("lib/util.py", ""),
            ("tools/plot.py", ""),
            ("tests/test_bot.py", &bot),
        ],
        &[("settings.gradle", ""), ("gradle/notes.txt", ""), ("app/src/bot.py", &bot)],
    ] {
        let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
        assert_eq!(graded(&download(&files)), ["class |  |  |  | 3.5"]);
    }
}

#[test]
fn the_list_shows_each_player_and_runs_nothing() {
    let folder = Folder::new();
    let bot = python(&format!("open({:?}, 'w')", folder.path("ran")), "");
    folder.write("class/aaa_1_2_Nim.zip", zip(&[("nim/src/bot.py", bot.as_bytes())]));
    folder.write("class/bbb_3_text.html", "").write("rubric.toml", NIM_RUBRIC);
    let ran = folder.run("grade class --rubric rubric.toml --list --no-sandbox").exits(0);
    let lines: Vec<_> = ran
        .stdout
        .lines()
        .skip(2)
        .map(|line| Vec::from_iter(line.split_whitespace()).join(" "))
        .collect();
    assert_eq!(
        lines,
        [
            "aaa aaa_1_2_Nim.zip nim/src/bot.py",
            "bbb bbb_3_text.html none: it is a text entry or a link, and no file"
        ]
    );
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_class_plays_a_league_without_its_broken_teams() {
    needs!("python3", "javac", "sandbox");
    let folder = download(&[
        (
            "aaa_1_1_antsProject1.zip",
            &zip(&[("SmartComputer.java", SMART.as_bytes()), ("Player.java", PLAYER.as_bytes())]),
        ),
        ("broken_2_2_SmartComputer.java", SMART.as_bytes()),
        ("crashes_3_3_bot.py", b"1 / 0"),
        ("first_4_4_bot.py", python("", "if position == '9': move = 0").as_bytes()),
    ]);
    let nosy =
        format!("try: open({:?}); sys.exit()\nexcept OSError: pass", folder.path("rubric.toml"));
    folder.write("class/nosy_5_5_bot.py", python(&nosy, ""));
    let league = "tournament nim --class class smart --games 40 --out league.csv";
    let ran = folder
        .run(league)
        .exits(0)
        .says("broken is left out: it cannot start: it does not compile");
    ran.says("crashes is left out: it gave no legal move").says("first forfeited").omits("see it");
    let rows = folder.rows("league.csv");
    let pairs: Vec<_> = rows.iter().map(|row| summary(row, &["player", "opponent"])).collect();
    assert_eq!(
        pairs,
        [
            "ants | first",
            "ants | nosy",
            "ants | smart",
            "first | nosy",
            "first | smart",
            "nosy | smart"
        ]
    );
    assert_eq!(rows[2]["wins"], folder.results("run nim first smart --games 40")[0]["wins"]);
    folder.run("report league.csv").exits(0).says("nosy");

    folder.write("class/late_6_6_bot.py", python("", ""));
    folder.run(&format!("{league} --resume")).exits(0).says("\n160 games in");
    folder.run("tournament nim --no-sandbox").exits(2).says("--class");
}
