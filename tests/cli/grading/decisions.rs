//! Grading again undoes nothing that the instructor has decided, and doubtful files are no decision of ours.

use crate::support::{Folder, GRADE, download, needs};

const WINS: &[u8] = b"def choose(turn):
    n = int(turn.position)
    return max(1, n + 1 - (1 << n.bit_length() - 1)) % (n // 2 + 1) or 1";
const LOSES: &[u8] = b"def choose(turn): return turn.moves[-1]";

fn edit(folder: &Folder, old: &str, new: &str) {
    assert!(folder.read("grades.csv").contains(old));
    folder.write("grades.csv", folder.read("grades.csv").replace(old, new));
}

#[test]
fn resuming_without_the_list_is_refused() {
    needs!("python3", "sandbox");
    let folder = download(&[("a/bot.py", LOSES), ("a/final/bot.py", WINS), ("b/bot.py", WINS)]);
    folder.write("list.csv", "upload,team,player\na,a,final/bot.py\nb,b,\n");
    folder.run(&format!("{GRADE} --submissions list.csv")).exits(0);
    assert_eq!(folder.column("grades.csv", "total"), ["5", "5"]);
    folder.run(&format!("{GRADE} --only b")).exits(2).says("give --submissions again");
    // Version 3 wrote the same digest, without the last word.
    edit(&folder, "-list,", ",");
    folder.run(&format!("{GRADE} --resume")).exits(2).says("give --submissions again");
    folder.run(&format!("{GRADE} --resume --submissions list.csv")).exits(0);
}

#[test]
fn a_typed_total_stays_for_the_same_marks_and_is_in_doubt_for_others() {
    needs!("python3", "sandbox");
    let folder = download(&[("a/bot.py", WINS), ("b/bot.py", LOSES)]);
    folder.run(GRADE).exits(0);
    edit(&folder, "\na,5,", "\na,4,");
    folder.run(&format!("{GRADE} --games 400 --only a")).exits(0).omits("have changed");
    assert_eq!(folder.rows("grades.csv")[0]["total"], "4");

    folder.write("class/a/bot.py", LOSES).run(&format!("{GRADE} --resume")).says("a: 4 is now 3.5");
    folder.run(&format!("{GRADE} --resume")).exits(0);
    let row = &folder.rows("grades.csv")[0];
    assert_eq!(row["status"], "review");
    assert!(
        row["notes"].starts_with("you had typed a total of 4, and its marks now add up to 3.5")
    );
}

#[test]
fn partners_whose_marks_differ_are_for_review_and_feedback_tells_what_canvas_gets() {
    needs!("python3", "sandbox");
    let folder = download(&[
        ("a_11_1_bot.py", WINS),
        ("b_12_2_bot.py", LOSES),
        ("c_13_3_bot.py", WINS),
        ("d_14_text.html", b"see my partner's"),
    ]);
    folder.write("roster.csv", "Student,ID,team\na,11,owls\nb,12,owls\nc,13,larks\nd,14,larks\n");
    let grade =
        format!("{GRADE} --resume --roster roster.csv --canvas canvas.csv --feedback notes");
    folder.run(&grade).exits(0).says("a partner's marks differ");
    assert_eq!(folder.column("canvas.csv", "Student"), ["c", "d"]);
    assert!(folder.read("notes/d.txt").starts_with("d: 5 of 5 (the mark of your team)"));

    edit(&folder, ",review,", ",graded,");
    folder.run(&grade).exits(0);
    assert_eq!(folder.column("canvas.csv", "Gauntlet"), ["5", "3.5", "5", "5"]);
}

#[test]
fn one_id_under_two_names_is_refused_with_both_lines() {
    let folder = download(&[("a/bot.py", WINS), ("b/bot.py", LOSES)]);
    folder.write("list.csv", "upload,team,student,student_id\na,owls,A,1001\nb,larks,B,1001\n");
    let ran = folder.run("grade class --list --submissions list.csv").exits(1);
    ran.says("the ID 1001 is A's on line 2, and B's on line 3");
}

#[test]
fn two_different_players_are_a_doubt_at_any_depth_and_a_copy_is_not() {
    let (java, other): (&[u8], &[u8]) = (
        b"class Computer { int move(int n) { return 1; } }",
        b"class Computer { int move(int n) { return 2; } }",
    );
    let junit = b"import org.junit.*; class Computer { int move(int n) { return 1; } }";
    let folder = download(&[
        ("a/bot.py", LOSES),
        ("a/src/bot.py", WINS),
        ("b/Computer.java", java),
        ("b/Computer (1).java", other),
        ("c/bot.py", WINS),
        ("c/copy/bot.py", WINS),
        ("d/Computer.java", junit),
        ("submission_metadata.yml", b""),
    ]);
    let notes = Vec::from_iter(
        folder
            .results("grade class --list --rubric rubric.toml")
            .into_iter()
            .map(|row| row["notes"].clone()),
    );
    assert!(notes[0].contains("src/bot.py could be meant"), "{notes:?}");
    assert!(notes[1].contains("Computer (1).java could be meant"), "{notes:?}");
    assert!(!notes[2].contains("could be meant"), "{notes:?}");
    assert!(
        notes[3].contains("Computer.java was passed over, since it imports JUnit"),
        "{notes:?}"
    );
    assert!(notes[4].starts_with("left out"), "{notes:?}");
}

#[test]
fn one_students_sources_are_no_class() {
    let class =
        |name: &str| format!("class {name} {{ int go(int n) {{ return 1; }} }}").into_bytes();
    let main = b"import ai.*; import ui.*; class Main { public static void main(String[] a) {} }";
    let [ai, ui] =
        ["ai", "ui"].map(|name| [format!("package {name};").into_bytes(), class("A")].concat());
    for files in [
        &[("HumanPlayer.java", &*class("HumanPlayer")), ("Ai.java", &class("Ai"))][..],
        &[("Main.java", main), ("ai/A.java", &ai), ("ui/A.java", &ui)],
    ] {
        assert_eq!(download(files).results("grade class --list --rubric rubric.toml").len(), 1);
    }
}

#[test]
fn the_last_member_of_a_tar_archive_counts_and_a_jar_plays() {
    needs!("python3", "tar", "javac", "jar", "sandbox");
    let folder = download(&[]);
    folder.write("first/bot.py", LOSES).write("last/bot.py", WINS);
    let make =
        "mkdir class; tar -cf class/a.tar -C first bot.py; tar -rf class/a.tar -C last bot.py
        gauntlet template java --out Bot.java; javac Bot.java; jar cfe class/b.jar Bot Bot.class";
    folder.shell(make).exits(0);
    folder.run(GRADE).exits(0).omits("is not a zip");
    assert_eq!(folder.column("grades.csv", "status"), ["graded", "graded"]);
    assert_eq!(folder.column("grades.csv", "games"), ["200", "200"]);
    assert_eq!(folder.rows("grades.csv")[0]["total"], "5");
}

#[test]
fn an_autograder_takes_a_rubric_and_gives_it_a_secret_seed() {
    let folder = download(&[]);
    folder.run("template nim-rubric --out nim.toml").exits(0);
    for rubric in ["nim.toml", "rubric.toml"] {
        folder.run(&format!("template gradescope --rubric {rubric} --out for-{rubric}")).exits(0);
        let text = folder.read(&format!("for-{rubric}/rubric.toml"));
        let seeds = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("seed = ")));
        assert!(text.contains("nim") && seeds.len() == 1 && seeds[0].len() == 15, "{text}");
    }
}
