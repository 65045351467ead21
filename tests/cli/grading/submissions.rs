//! What `grade` takes for a submission, and whose it is.

use crate::support::{Folder, NIM_RUBRIC, needs, python, summary, utf16, zip};

#[test]
fn submissions_are_taken_as_a_course_site_hands_them_over() {
    needs!("python3", "sandbox");
    let (folder, bot) = (Folder::new(), python("", ""));
    let bot = bot.as_bytes();
    let files = [
        (
            "name_LATE_12_34_owlsProject1.zip",
            zip(&[("owlsProject1/src/bot.py", bot), ("__MACOSX/._bot.py", b"")]),
        ),
        ("other_13_35_owlsProject1-1.zip", zip(&[("other\\bot.py", bot)])),
        ("=1+1Project1.zip", zip(&[("bot.py", bot)])),
        ("bomb.zip", zip(&[("bot.py", bot), ("zeros", &vec![0; 101 << 20])])),
        ("corrupt.zip", b"PK\x03\x04 and no more".into()),
        ("empty/README.txt", Vec::new()),
        ("escapes.zip", zip(&[("bot.py", bot), ("../../../escaped.py", bot)])),
        ("packed.rar", Vec::new()),
        ("wrapped/wrappedProject1.zip", zip(&[("bot.py", bot)])),
    ];
    for (name, content) in &files {
        folder.write(&format!("class/{name}"), content);
    }
    let nested = files.each_ref().map(|(name, _)| format!("download/{name}"));
    let nested: Vec<_> =
        nested.iter().zip(&files).map(|(name, (_, content))| (&**name, &content[..])).collect();
    folder.write("class.zip", zip(&nested)).write("rubric.toml", NIM_RUBRIC);

    let rows = folder.results("grade class --rubric rubric.toml --feedback notes");
    let expected = [
        "'=1+1 | 3.5 | ",
        "bomb | 0 | the zip cannot be unpacked: it holds over 100 MiB",
        "corrupt | 0 | the zip is corrupt",
        "empty | 0 | there is no file",
        "escapes | 0 | the zip has a path that leaves its folder",
        "owls | 3.5 | late; one of 2 submissions from this team",
        "owls | 3.5 | one of 2 submissions from this team; the same player files as =1+1, wrapped; \
         the zip is named differently from its folder, other",
        "packed | 0 | packed.rar is not a zip or a tar archive",
        "wrapped | 3.5 | ",
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, expected) in rows.iter().zip(expected) {
        assert!(summary(row, &["team", "total", "notes"]).starts_with(expected), "{row:?}");
    }
    assert_eq!(std::fs::read_dir(folder.path("notes")).unwrap().count(), expected.len());
    assert_eq!(folder.results("grade class.zip --rubric rubric.toml"), rows);
}

#[test]
fn a_single_submission_gets_its_feedback_and_a_gradescope_file() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder
        .write("mine/bot.py", python("import words", "move = words.ONE"))
        .write("mine/words.py", "ONE = 1");
    folder
        .write("mine.zip", zip(&[("mine/bot.py", python("", "").as_bytes())]))
        .write("rubric.toml", utf16(NIM_RUBRIC));
    for path in ["mine/bot.py", "mine", "mine.zip"] {
        let ran = folder
            .run(&format!("grade {path} --rubric rubric.toml --gradescope results.json"))
            .exits(0);
        ran.says(": 3.5 of 5").says("The next tier is 90%, for 3 points.");
    }
    let results: serde_json::Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!(
        (&results["score"], &results["output"]),
        (&3.5.into(), &"mine: 3.5 of 5, for mine/bot.py in mine.zip".into())
    );
    let legal_play = r#"{"max_score":2.0,"name":"legal play","output":"","output_format":"text","score":2.0,"status":"passed","visibility":"visible"}"#;
    assert_eq!(results["tests"][0].to_string(), legal_play);
    assert!(
        results["tests"][1]["status"] == "failed"
            && results["leaderboard"][0]["value"].as_f64().unwrap() > 30.0
    );
}

#[test]
fn a_project_is_told_from_a_class() {
    needs!("python3", "sandbox");
    let (folder, bot) = (Folder::new(), python("", ""));
    let docs = zip(&[("notes.txt", b"")]);
    folder.write("owlsProject1.zip", zip(&[("code/bot.py", bot.as_bytes()), ("docs.zip", &docs)]));
    folder
        .write("owls/src/bot.py", &bot)
        .write("owls/bin/old.txt", "")
        .write("rubric.toml", NIM_RUBRIC);
    for path in ["owlsProject1.zip", "owls"] {
        folder.run(&format!("grade {path} --rubric rubric.toml")).exits(0).says("owls: 3.5 of 5");
    }
    folder
        .write("class/a/bot.py", &bot)
        .write("class/b/bot.py", &bot)
        .write("class/stray.py", &bot);
    folder.run("grade class --rubric rubric.toml").exits(1).says("one submission or a class?");
    folder.write("loose/bot.py", &bot).write("loose/owls.py", &bot);
    folder.run("grade loose --rubric rubric.toml").exits(0).says("is bot.py, and not owls.py");
    folder.write("loose/bot.py", python("import owls", "")).write("loose/owls.py", "");
    folder.run("grade loose --rubric rubric.toml").exits(0).omits("if it is a class");
}

#[test]
fn whatever_is_uploaded_to_gradescope_gets_a_score() {
    needs!("python3", "sandbox");
    let (folder, bot) = (Folder::new(), python("", ""));
    folder.write("corrupt.zip", "no zip").write("essay/essay.pdf", "");
    folder.write("tidy/code/bot.py", &bot).write("tidy/docs/notes.txt", "");
    folder.write("kept.zip", zip(&[("old/bot.py", b"1 / 0"), ("src/bot.py", bot.as_bytes())]));
    folder.write("class/a/bot.py", &bot).write("class/b/bot.py", &bot);
    folder.write("rubric.toml", NIM_RUBRIC);
    let grade =
        |path| folder.run(&format!("grade {path} --rubric rubric.toml --gradescope r.json"));
    for (path, words) in [
        ("corrupt.zip", "the zip is corrupt"),
        ("essay", "essay: 0 of 5"),
        ("tidy", "3.5 of 5, for code/bot.py in tidy"),
        ("kept.zip", "3.5 of 5, for src/bot.py in kept.zip"),
    ] {
        grade(path).exits(0);
        assert!(folder.read("r.json").contains(words), "{path}: {}", folder.read("r.json"));
    }
    grade("class").exits(2).says("--gradescope is for a single submission");
}

#[test]
fn no_student_is_missing_from_the_gradebook() {
    needs!("python3", "sandbox");
    let (folder, project) = (Folder::new(), zip(&[("bot.py", python("", "").as_bytes())]));
    for file in ["ann_1_2_owlsProject1.zip", "cy/Project1.zip", "di/Project1.zip"] {
        folder.write(&format!("class/{file}"), &project);
    }
    for file in ["ann_LATE_1_3_report.pdf", "bo_4_5_bot.py.txt", "bo_4_6_notes.pdf", "index.html"] {
        folder.write(&format!("class/{file}"), "");
    }
    folder.write("rubric.toml", NIM_RUBRIC);
    let ran = folder.run("grade class --rubric rubric.toml --out grades.csv --quiet").exits(0);
    ran.says("left out:\n  index.html\n").says("edit the total or the status: bo\n");
    let rows = folder.rows("grades.csv");
    let rows: Vec<_> = rows.iter().map(|row| summary(row, &["team", "total"])).collect();
    assert_eq!(rows, ["bo | 0", "cy | 3.5", "di | 3.5", "owls | 3.5"]);
}

#[test]
fn a_player_works_in_a_copy_of_its_own_folder() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    let reads = "taken = open('move.txt').read(); open('log.txt', 'w')";
    folder.write("mine/src/bot.py", python(reads, "move = taken")).write("rubric.toml", NIM_RUBRIC);
    let grade = "grade mine --rubric rubric.toml";
    folder.run(grade).exits(0).says("File \"src/bot.py\"");
    folder.write("mine/src/move.txt", "1").run(grade).exits(0).says("3.5 of 5");
    assert!(!folder.path("mine/src/log.txt").exists());
}
