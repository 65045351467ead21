//! `grade`

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::java::{FILE, course_player};
use crate::support::{Folder, Row, needs, number, python, source, utf16};

/// Grades any Nim player quickly.
pub const NIM_RUBRIC: &str = "game = 'nim'\ngames = 200\n\
    tiers = [{ win_rate = 30, points = 1.5 }, { win_rate = 90, points = 3 }]\n[legal_play]\npoints = 2\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn summary(row: &Row, columns: &[&str]) -> String {
    columns.iter().map(|column| &*row[*column]).collect::<Vec<_>>().join(" | ")
}

#[test]
fn the_example_class_gets_the_courses_marks() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    let class = source("examples/class");
    let run = format!(
        "grade '{}' --games 600 --seed 987654321 --out grades.csv --feedback notes",
        class.display()
    );
    folder.run(&run).exits(0).says("team-hottest");
    let columns = [
        "team",
        "hasElephantAt",
        "hasPachydermAt",
        "pachydermCanMove",
        "moveableElephants",
        "legal_play",
    ];
    let rows = folder.rows("grades.csv");
    assert_eq!(
        rows.iter().map(|row| summary(row, &columns)).collect::<Vec<_>>(),
        [
            "team-crashes | 10 | 5 | 0 | 0 | 0",
            "team-first-piece | 10 | 5 | 10 | 15 | 20",
            "team-hottest | 10 | 5 | 10 | 15 | 20"
        ]
    );
    let first = &folder.results("run elephants first --games 600 --seed 987654321")[0];
    assert_eq!(summary(&rows[1], &["win_rate", "ci_low"]), summary(first, &["win_rate", "ci_low"]));
    assert_eq!(
        number(&rows[1], "total"),
        if number(first, "win_rate") >= 0.37 { 75.0 } else { 70.0 }
    );
    assert!(
        number(&rows[2], "total") >= 100.0
            && rows[1]["notes"] == "the interval straddles the tier at 37%"
    );

    let feedback = folder.read("notes/team-crashes.txt");
    for words in [
        "On E it failed: at index 0",
        "no static moveableElephants",
        "Right to move on .R failed",
        "The next tier is",
    ] {
        assert!(feedback.contains(words), "no {words:?} in {feedback}");
    }
    assert!(["987654321", "replay", "0..500"].iter().all(|secret| !feedback.contains(secret)));
}

#[test]
fn one_bad_java_submission_costs_only_its_own_marks() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    let helper = "static boolean hasElephantAt(ElephantsAndRhinos p, int i) { return p.getSpaces().get(i) == \"E\"; }";
    let teams = [
        (
            "broken",
            "missing();",
            "0 | 0 | 0",
            "does not compile: ElephantsAndRhinosPlayer.java:5: error",
        ),
        (
            "chatty",
            "System.out.println(position.toString() + position);",
            "10 | 20 | 40",
            "heavy printing",
        ),
        (
            "endless",
            "while (playerId < 2) { System.out.print('x'); }",
            "10 | 0 | 0",
            "hit a time limit",
        ),
        ("exits", "if (cells.size() == 5) System.exit(0);", "10 | 0 | 40", "fault: crash"),
        (
            "hog",
            "List<long[]> all = new ArrayList<>(); while (cells.size() == 2) all.add(new long[1 << 24]);",
            "10 | 0 | 40",
            "fault: ",
        ),
        (
            "options",
            "if (cells.size() > 20) position.getOptions(playerId);",
            "10 | 0 | 40",
            "calls getOptions()",
        ),
        (
            "random",
            "if (Math.random() < .5) return new RandomPlayer<ElephantsAndRhinos>().getMove(position, playerId);",
            "10 | 0 | 40",
            "uses randomness",
        ),
        ("tidy", "/* position.getOptions(0) */ position.playerHasAnOption(0);", "10 | 20 | 40", ""),
    ];
    for (team, body, ..) in teams {
        folder.write(&format!("class/{team}/src/{FILE}"), course_player(body, helper));
    }
    folder.run("grade class --games 40 --size 10..60 --start-time 5s --out grades.csv").exits(0);
    for (row, (team, _, marks, note)) in folder.rows("grades.csv").iter().zip(teams) {
        assert_eq!(
            summary(row, &["team", "hasElephantAt", "legal_play", "games"]),
            format!("{team} | {marks}"),
            "{row:?}"
        );
        assert!(row["notes"].contains(note), "{row:?}");
    }
}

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
        ("name_12_35_owlsProject1-1.zip", zip(&[("other\\bot.py", bot)])),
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
        "owls | 3.5 | one of 2 submissions from this team; the zip is named differently from its folder, other",
        "owls | 3.5 | late; one of 2 submissions from this team",
        "packed | 0 | it is not a zip or a folder",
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
    assert_eq!((&results["score"], &results["output"]), (&3.5.into(), &"mine: 3.5 of 5".into()));
    let legal_play = r#"{"max_score":2.0,"name":"legal play","output":"","score":2.0,"status":"passed","visibility":"visible"}"#;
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
fn a_slow_player_is_scored_on_the_pairs_that_it_played() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder.write("bot.py", python("", "time.sleep(0.005)")).write("rubric.toml", NIM_RUBRIC);
    let row = &folder.results("grade bot.py --rubric rubric.toml --games 4000 --time-budget 3s")[0];
    assert!(row["notes"].contains("over the time budget") && row["legal_play"] == "2", "{row:?}");
    assert_eq!(
        row["win_rate"],
        folder.results(&format!("run nim first --games {}", row["games"]))[0]["win_rate"]
    );
}

#[test]
fn a_bad_rubric_is_refused_with_its_line() {
    let folder = Folder::new();
    let built_in = folder.run("template rubric").exits(0).stdout;
    for (old, new, words) in [
        ("games = 4000", "gmaes = 4000", "line 11"),
        ("hasRhinoAt", "hasRinoAt", "unknown variant `hasRinoAt`"),
        ("# density = 0.5", "density = 2", "from 0 to 1"),
        ("points = 20", "points = -20", "points are from 0"),
        ("win_rate = 76", "win_rate = 176", "from 0 to 100"),
        ("\"elephants\"", "\"nim\"", "[helpers] is for elephants alone"),
    ] {
        folder
            .write("rubric.toml", built_in.replace(old, new))
            .run("grade . --rubric rubric.toml")
            .exits(1)
            .says(words);
    }
}

#[test]
fn a_top_tier_that_perfect_misses_is_warned_of() {
    let folder = Folder::new();
    folder.write("class/a/notes.txt", "").write("rubric.toml", NIM_RUBRIC);
    folder.run("grade class --rubric rubric.toml --no-sandbox").exits(0).omits("`perfect` itself");
    folder
        .run("grade class --rubric rubric.toml --no-sandbox --size 2")
        .exits(0)
        .says("`perfect` itself wins only 50.0%");
}
