//! A person's edits survive, and two writers never meet.

use crate::support::{Folder, GRADE, Running, class_of, eventually, needs, python};

/// A player that makes no move until there is a file called `go`.
fn waiting(folder: &Folder) -> String {
    let [up, go] = ["up", "go"].map(|name| folder.path(name));
    python(&format!("open({up:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.01)"), "")
}

fn start_waiting(folder: &Folder, arguments: &str) -> Running {
    let running = folder.start(&format!("{arguments} --start-time 10m"));
    eventually("the player runs", || folder.path("up").exists());
    running
}

fn edit(folder: &Folder, file: &str, old: &str, new: &str) -> String {
    let edited = folder.read(file).replacen(old, new, 1);
    assert_ne!(edited, folder.read(file));
    folder.write(file, &edited);
    edited
}

fn hidden_files(folder: &Folder) -> usize {
    let names = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
}

#[test]
fn a_mark_given_by_hand_outlives_an_older_checkpoint() {
    needs!("python3");
    let (folder, grade) = (class_of(["a", "b"]), format!("{GRADE} --no-sandbox"));
    folder.run(&grade).exits(0);
    folder.write("class/a/bot.py", waiting(&folder));
    start_waiting(&folder, &format!("{grade} --only a")).signal("INT").exits(130);
    edit(&folder, "grades.csv", "b,3.5,", "b,99,");
    folder.write("go", "").run(&format!("{grade} --resume")).exits(0);
    assert_eq!(folder.column("grades.csv", "total"), ["3.5", "99"]);
}

#[test]
fn marks_given_by_hand_are_kept_for_any_team_name_and_class_size() {
    needs!("python3", "sandbox");
    for (team, as_saved) in
        [("a", "a"), ("#1", "#1"), ("b ", "b "), ("'007", "7"), ("true", "TRUE")]
    {
        let folder = class_of([team.trim_start_matches('\'')]);
        folder.run(GRADE).exits(0);
        edit(&folder, "grades.csv", ",3.5,", ",99,");
        let saved = folder.read("grades.csv").replace(&format!("{team},"), &format!("{as_saved},"));
        let saved = saved.trim_end().to_owned() + ",a remark\n";
        folder
            .write("grades.csv", &saved)
            .run(&format!("{GRADE} --resume --feedback notes"))
            .exits(0);
        assert_eq!(folder.read("grades.csv"), saved);
        assert!(folder.path("notes").read_dir().unwrap().count() == 1);
    }
}

#[test]
fn a_gradebook_that_is_saved_during_the_run_gets_the_new_rows() {
    needs!("python3");
    let (folder, grade) = (class_of(["a", "b"]), format!("{GRADE} --no-sandbox"));
    folder.run(&grade).exits(0);
    folder.write("class/c/bot.py", waiting(&folder));
    let running = start_waiting(&folder, &format!("{grade} --resume"));
    edit(&folder, "grades.csv", "b,3.5,", "b,99,");
    folder.write("go", "");
    running.wait().exits(0).omits(".old");
    assert_eq!(folder.column("grades.csv", "total"), ["3.5", "99", "3.5"]);
}

#[test]
fn an_edited_row_that_is_graded_again_is_kept_in_a_copy() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    for option in ["", "", "--only a --games 400"] {
        folder.run(&format!("{GRADE} {option}")).exits(0).omits(".old");
    }
    for (option, old, new, copy) in [
        ("--only a", "a,3.5,2,", "a,3.5,1,", "grades.csv.old"),
        ("", "a,3.5,", "a,4,", "grades.csv.old.2"),
        ("", ",,b,", ",see me,b,", "grades.csv.old.3"),
    ] {
        let edited = edit(&folder, "grades.csv", old, new);
        folder.run(&format!("{GRADE} {option}")).exits(0).says(&format!("{copy} keeps it"));
        assert_eq!(
            (folder.read(copy), folder.column("grades.csv", "total")),
            (edited, vec!["3.5".into(); 2])
        );
    }
}

#[test]
fn edited_results_are_kept_beside_a_checkpoint_and_during_a_run() {
    needs!("python3");
    let (folder, run) = (Folder::new(), "run nim bot.py --out out.csv --games");
    folder.write("bot.py", waiting(&folder)).write("go", "").run(&format!("{run} 10")).exits(0);
    let reset = || folder.shell("rm go up").exits(0);
    reset();
    start_waiting(&folder, &format!("{run} 20 --resume")).signal("INT").exits(130);
    let edited = edit(&folder, "out.csv", "game,", "My results\ngame,");
    folder.write("go", "").run(&format!("{run} 20 --resume")).exits(0).says("out.csv.old");
    assert_eq!(folder.read("out.csv.old"), edited);

    reset();
    let running = start_waiting(&folder, &format!("{run} 30"));
    folder.write("out.csv", "typed meanwhile").write("go", "");
    running.wait().exits(0).says("out.csv was saved during the run");
    assert_eq!(
        [folder.read("out.csv.old"), folder.read("out.csv.old.2")],
        [&*edited, "typed meanwhile"]
    );
}

#[test]
fn a_second_writer_is_refused_and_a_killed_one_leaves_no_lock() {
    needs!("python3");
    let folder = class_of(["a"]);
    folder.write("bot.py", waiting(&folder));
    for signal in ["KILL", "KILL", "INT"] {
        let running = start_waiting(&folder, "run nim bot.py --out grades.csv");
        for second in [
            "run nim first --out ./grades.csv",
            "run nim first --log grades.csv",
            &format!("{GRADE} --no-sandbox"),
        ] {
            folder.run(second).exits(1).says("another gauntlet is writing it");
        }
        running.signal(signal);
        assert_eq!(hidden_files(&folder), usize::from(signal == "KILL"));
        folder.shell("rm up").exits(0);
    }
}

#[test]
fn an_interrupted_write_leaves_no_hidden_file() {
    let folder = Folder::new();
    let running = folder
        .write("piles", "1000000\n".repeat(100))
        .start("solve nim --starts piles --out out.csv");
    eventually("the draft is begun", || hidden_files(&folder) == 2);
    running.signal("INT").exits(130);
    assert!(hidden_files(&folder) == 0 && !folder.path("out.csv").exists());
}

#[test]
fn status_0_means_that_every_file_was_written() {
    let folder = Folder::new();
    folder.shell("gauntlet run nim first --games 1e5 --log - --out out.csv | head -1").exits(0);
    assert_eq!(folder.rows("out.csv")[0]["games"], "100000");
    folder.shell("(sleep 0.2; gauntlet merge out.csv --standings ranks.csv) | true").exits(0);
    assert_eq!(folder.rows("ranks.csv").len(), 2);
    folder
        .shell("gauntlet run nim first --games 1e5 --log >(head -1)")
        .exits(1)
        .says("Broken pipe");
}
