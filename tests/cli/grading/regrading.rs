//! `grade --only` and `grade --resume`

use crate::support::{Folder, GRADE, NIM_RUBRIC, Ran, class_of, eventually, needs, python, utf16};

#[test]
fn only_replaces_one_row_of_an_edited_gradebook() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    folder.run(GRADE).exits(0);
    let book = folder.read("grades.csv");
    let edited: Vec<String> = ["remark", "good", "better"]
        .iter()
        .zip(book.lines())
        .map(|(remark, line)| format!("{remark},{line}"))
        .collect();
    folder.write("grades.csv", format!("Spring term\n\n{}\n", edited.join("\n")));
    folder.run(&format!("{GRADE} --only A --games 1000")).exits(0);
    let after = folder.read("grades.csv");
    let after: Vec<&str> = after.lines().collect();
    assert_eq!([after[0], after[2], after[4]], ["Spring term", &edited[0], &edited[2]]);
    assert!(after[3].starts_with("good,a,3.5,2,1.5,1000,") && after.len() == 5);
    folder
        .run(&format!("{GRADE} --only a --seed 2"))
        .exits(1)
        .says("another rubric, seed or deal options");
    let settled = folder.read("grades.csv");
    folder.write("class/ab/bot.py", python("", ""));
    folder
        .run(&format!("{GRADE} --only ab --seed 2"))
        .exits(1)
        .says("another rubric, seed or deal");
    folder.run(&format!("{GRADE} --resume")).exits(0);
    let resumed = folder.read("grades.csv");
    assert!(resumed.lines().filter(|line| !line.starts_with(",ab,")).eq(settled.lines()));
    assert!(resumed.lines().nth(4).unwrap().starts_with(",ab,"));
    folder.run(&format!("{GRADE} --only c")).exits(2).says("no team named 'c'");
}

#[test]
fn an_interrupted_class_keeps_its_finished_rows_and_resumes() {
    needs!("python3", "sandbox");
    let (folder, grade) = (class_of(["a", "b"]), format!("{GRADE} --feedback notes"));
    let running = folder.write("class/b/bot.py", python("time.sleep(600)", "")).start(&grade);
    eventually("a is graded", || folder.path("grades.csv.partial").exists());
    running.signal("INT").exits(130).says("after 1 of 2 teams");
    assert!(folder.rows("grades.csv.partial").len() == 1 && !folder.path("grades.csv").exists());

    folder.run(&format!("{grade} --only a")).exits(1).says("--resume first");
    let commented = folder.read("notes/a.txt") + "Well done.\n";
    folder
        .write("notes/a.txt", &commented)
        .write("class/b/bot.py", python("", ""))
        .run(&format!("{grade} --resume"))
        .exits(0);
    assert_eq!(folder.rows("grades.csv"), folder.results("grade class --rubric rubric.toml"));
    assert!(folder.read("notes/a.txt") == commented && !folder.path("grades.csv.partial").exists());
}

#[test]
fn a_gradebook_stays_as_a_spreadsheet_saved_it() {
    needs!("python3", "sandbox");
    let folder = class_of(["007", "zoë"]);
    folder.run(GRADE).exits(0);
    assert_eq!(folder.rows("grades.csv")[0]["team"], "'007");
    let saved = utf16(&folder.read("grades.csv").replace(',', ";").replace('.', ","));
    folder.write("grades.csv", &saved);
    for option in ["--only 007", "--only zoë", "--resume"] {
        folder.run(&format!("{GRADE} {option}")).exits(0).omits("·");
        assert_eq!(std::fs::read(folder.path("grades.csv")).unwrap(), saved, "{option}");
    }
    folder.run(GRADE).exits(0);
    folder.write("grades.csv", folder.read("grades.csv").replacen("zoë", "\x1b[2Jzoë", 1));
    folder.run(&format!("{GRADE} --resume")).exits(0).says("[2Jzoë").omits("\x1b");
}

#[test]
fn what_the_machine_lacks_is_an_error_and_is_made_good_by_resuming() {
    needs!("python3", "sandbox");
    let (folder, grade) = (Folder::new(), &format!("{GRADE} --resume"));
    folder.write("class/a/bot.py", python("", "")).write("class/b/notes.txt", "");
    folder.write("rubric.toml", NIM_RUBRIC);
    Ran::by(folder.command(grade).env("TMPDIR", "gone")).exits(1).says("temporary folder in gone");
    Ran::by(folder.command(grade).env("PATH", "")).exits(1).says("this machine cannot run it");
    assert_eq!(folder.rows("grades.csv").len(), 2);
    folder.run(grade).exits(0);
    assert_eq!(folder.rows("grades.csv")[0]["total"], "3.5");
}

#[test]
fn resuming_notices_a_changed_data_file_and_writes_missing_feedback() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    let reads = "taken = open(os.path.dirname(__file__) + '/move.txt').read()";
    folder.write("class/a/bot.py", python(reads, "move = taken"));
    let total_with = |taken, options| {
        let ran = folder.write("class/a/move.txt", taken).run(&format!("{GRADE} {options}"));
        (ran.exits(0), folder.rows("grades.csv")[0]["total"].clone())
    };
    assert_eq!(total_with("0", "").1, "0");
    let (ran, total) = total_with("1", "--resume --feedback notes");
    assert_eq!(total, "3.5");
    assert!(folder.read("notes/b.txt").starts_with("b: 3.5 of 5"), "{ran:?}");
}

#[test]
fn marks_given_by_hand_to_a_broken_submission_are_kept() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    folder
        .write("class/corrupt.zip", "no zip")
        .write("class/lost/notes.txt", "")
        .run(GRADE)
        .exits(0);
    let by_hand =
        folder.read("grades.csv").replace("corrupt,0", "corrupt,4").replace("lost,0", "lost,1");
    folder.write("grades.csv", &by_hand).run(&format!("{GRADE} --resume")).exits(0);
    assert_eq!(folder.read("grades.csv"), by_hand);

    folder
        .write("class/lost/notes.txt", "new")
        .run(&format!("{GRADE} --resume --games 400"))
        .exits(0);
    assert_eq!(folder.column("grades.csv", "total"), ["3.5", "3.5", "4", "1"]);
}

#[test]
fn a_resubmission_leaves_the_earlier_feedback_alone() {
    needs!("python3", "sandbox");
    let (folder, grade) = (class_of(["a", "bProject1"]), format!("{GRADE} --feedback notes"));
    folder.run(&grade).exits(0);
    let earlier = folder.read("notes/b.txt");
    folder.write("class/b-Project1-1/bot.py", "").run(&format!("{grade} --resume")).exits(0);
    assert_eq!(folder.read("notes/b.txt"), earlier);
    assert!(folder.read("notes/b--b-Project1-1.txt").starts_with("b: 0 of 5"));
}
