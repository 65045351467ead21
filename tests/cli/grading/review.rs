//! A doubt is not a 0: rows that await a person's review.

use crate::support::{Folder, GRADE, Ran, class_of, download, needs, python, summary, zip};

#[test]
fn a_row_in_doubt_stays_out_of_canvas_until_a_person_has_settled_it() {
    needs!("python3", "javac", "sandbox");
    let pool = python("import multiprocessing; multiprocessing.Pool(1)", "");
    let folder = download(&[
        ("crashes_11_1_bot.py", python("1 / 0", "").as_bytes()),
        ("lacks_12_2_bot.py", python("import no_such_module", "").as_bytes()),
        ("packed_13_3_work.rar", b"Rar!"),
        ("pool_14_4_bot.py", pool.as_bytes()),
        ("typo_15_5_SmartComputer.java", b"class SmartComputer { int move(int n) { return 1 } }"),
        ("util_16_6_util.py", b"ONE = 1"),
    ]);
    let grade = format!("{GRADE} --resume --canvas import.csv --feedback notes");
    let ran = folder.run(&grade).exits(0).says("review: work.rar is not a zip");
    assert!(ran.stderr.ends_with("the status: lacks, packed, pool, util\n"), "{}", ran.stderr);
    assert_eq!(folder.column("import.csv", "ID"), ["11", "15"]);
    assert_eq!(folder.column("grades.csv", "total"), ["0"; 6]);
    assert!(folder.read("notes/pool.txt").contains("the grader's sandbox refused"));

    let settle = |line: &str| match line.split(',').next().unwrap() {
        "packed" => line.replacen(",0,", ",-1.5,", 1),
        "util" => line.replace(",review,", ",Graded,"),
        "crashes" => line.replacen(",0,", ",,", 1),
        "typo" => line.replacen(",0,0,", ",0,2,", 1),
        _ => line.into(),
    };
    let edited: Vec<String> = folder.read("grades.csv").lines().map(settle).collect();
    let ran = folder.write("grades.csv", edited.join("\n")).run(&grade).exits(0).omits(".old");
    ran.says("whose total is blank:\n  crashes")
        .says("and the total was not: typo\n")
        .says(": lacks, pool\n");
    assert_eq!(
        folder.read("import.csv"),
        "Student,ID,Section,Gauntlet\npacked,13,,-1.5\ntypo,15,,0\nutil,16,,0\n"
    );
}

#[test]
fn a_compiler_that_fails_by_itself_is_tried_again() {
    needs!("javac");
    let source = "interface Player { int move(int n); }
        public class SmartComputer implements Player { public int move(int n) { return 1; } }";
    let folder = download(&[("a/SmartComputer.java", source.as_bytes())]);
    folder
        .write("jdk/bin/java", "#!/bin/sh\necho \"java.home = $(dirname \"$0\")/..\" >&2")
        .write("jdk/bin/javac", "")
        .shell("chmod +x jdk/bin/*")
        .exits(0);
    let grade = format!("{GRADE} --no-sandbox --resume");
    let row = |folder: &Folder| summary(&folder.rows("grades.csv")[0], &["total", "status"]);
    let path = format!("{}:/usr/bin:/bin", folder.path("jdk/bin").display());
    // A `javac` that dies as it would for want of memory: on our classes, and on the student's.
    for file in ["GauntletNim.java", "SmartComputer.java"] {
        folder.write("jdk/bin/javac", format!("#!/bin/sh\n[ ! -e {file} ] || kill -KILL $$"));
        Ran::by(folder.command(&grade).env("PATH", &path))
            .exits(0)
            .says("javac failed")
            .omits("does not compile");
        assert_eq!(row(&folder), "0 | review");
    }
    folder.run(&grade).exits(0);
    assert_eq!(row(&folder), "3.5 | graded");
}

#[test]
fn a_player_that_may_be_the_wrong_one_is_for_review() {
    needs!("python3", "sandbox");
    let (one, other) = (python("", ""), python("# another", ""));
    let (one, other) = (one.as_bytes(), other.as_bytes());
    let folder = download(&[
        ("corrupt_1_1_bot.py", one),
        ("corrupt_1_2_fixed.zip", b"PK"),
        ("mended_2_3_work.rar", b"Rar!"),
        ("mended_2_4_bot.py", one),
        ("packed_3_5_bot.py", one),
        ("packed_3_6_fixed.rar", b"Rar!"),
        ("renamed_4_7_bot.py", one),
        ("renamed_4_8_final.py", other),
        ("section_5_9_all.zip", &zip(&[("al/bot.py", one), ("bo/bot.py", other)])),
        ("tidy_6_10_work.zip", &zip(&[("src/bot.py", one), ("old/bot.py", other)])),
    ]);
    let ran = folder.run(&format!("{GRADE} --feedback notes")).exits(0);
    assert!(ran.stderr.ends_with(": corrupt, packed, renamed, section\n"), "{}", ran.stderr);
    assert!(folder.read("notes/renamed.txt").contains("for bot.py, among 2 uploads"));
}

#[test]
fn a_slow_start_is_tried_again() {
    needs!("python3", "sandbox");
    let folder = class_of(["ants", "bees"]);
    folder.write("class/ants/bot.py", python("import time; time.sleep(0.5)", ""));
    let ants = || summary(&folder.rows("grades.csv")[0], &["total", "status"]);
    folder.run(&format!("{GRADE} --only ants --start-time 50ms --move-time 50ms")).exits(0);
    assert_eq!(ants(), "0 | review");
    folder.run(&format!("{GRADE} --resume")).exits(0);
    assert_eq!(ants(), "3.5 | graded");
}

#[test]
fn the_instructor_can_hold_a_row_back_and_is_told_of_a_mistyped_total() {
    needs!("python3", "sandbox");
    let bot = python("", "");
    let folder = download(&[("a_1_1_bot.py", bot.as_bytes()), ("b_2_2_bot.py", bot.as_bytes())]);
    folder.run(GRADE).exits(0);
    let edited = folder.read("grades.csv").replacen(",graded,", ",review,", 1);
    folder.write("grades.csv", edited.replace("\nb,3.5,", "\nb,3.S,"));
    let ran = folder.run(&format!("{GRADE} --resume --canvas import.csv")).exits(0);
    ran.says("a total that is no number:\n  b").says("the status: a\n");
    assert_eq!(folder.column("import.csv", "ID"), ["2"]);
}
