//! Marks that depend on the player, and not on the machine or on luck.

use crate::support::{
    Folder, GRADE, NIM_RUBRIC, QUICKLY, Ran, Row, class_of, needs, number, python, source,
};

fn graded(player: &str, options: &str) -> Row {
    let folder = Folder::new();
    folder
        .write("bot.py", player)
        .write("rubric.toml", format!("{NIM_RUBRIC}allow_randomness = true"));
    folder.results(&format!("grade bot.py --rubric rubric.toml --jobs 1 {options}")).remove(0)
}

/// Takes one marble, after this many seconds of CPU time.
fn thinker(seconds: f64) -> String {
    python(
        "",
        &format!("end = time.process_time() + {seconds}\nwhile time.process_time() < end: pass"),
    )
}

#[test]
fn time_in_which_a_player_does_not_run_is_not_charged() {
    needs!("python3", "sandbox");
    // Its 160 replies take over twice the budget by the clock.
    let row = graded(&python("", "time.sleep(0.03)"), "--size 2 --games 320 --time-budget 2s");
    assert!(row["games"] == "320" && !row["notes"].contains("budget"), "{row:?}");
}

#[test]
fn a_slow_player_is_scored_on_the_pairs_that_it_played() {
    needs!("python3", "sandbox");
    let row = graded(&thinker(0.002), "--size 2..5 --games 1e5 --time-budget 3s");
    assert!(row["notes"].contains("over the time budget") && row["legal_play"] == "2", "{row:?}");
    let run = format!("run nim first --size 2..5 --games {}", row["games"]);
    assert_eq!(row["win_rate"], Folder::new().results(&run)[0]["win_rate"]);
}

#[test]
fn a_player_that_is_cut_off_early_gets_the_tier_of_its_low_end() {
    needs!("python3", "sandbox");
    let smart = "move = max(1, int(position) + 1 - (1 << (int(position) + 1).bit_length() - 1))\n    print(move";
    let row =
        graded(&thinker(0.05).replace("print(move", smart), "--size 500..999 --time-budget 3s");
    assert!(number(&row, "win_rate") >= 0.9 && number(&row, "ci_low") < 0.9, "{row:?}");
    assert!(number(&row, "win_rate_points") < 3.0 && row["notes"].contains("low end"), "{row:?}");
}

#[test]
fn randomness_that_the_rubric_allows_gets_no_note() {
    needs!("python3", "sandbox");
    let rolling = |seeding| {
        python("import random", &format!("{seeding}move = random.randint(1, int(position) // 2)"))
    };
    let own = graded(&rolling(""), "");
    assert!(own["legal_play"] == "2" && own["notes"].is_empty(), "{own:?}");
    assert!(graded(&rolling("random.seed(seed); "), "")["notes"].is_empty());
}

#[test]
fn teams_with_the_same_player_files_are_flagged() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    folder
        .write("class/c/src/renamed.py", folder.read("class/a/bot.py"))
        .write("class/c/notes.txt", "");
    folder.run(GRADE).exits(0);
    let notes = folder.column("grades.csv", "notes");
    assert_eq!(notes, ["the same player files as c", "", "the same player files as a"]);
}

#[test]
fn what_run_can_import_grade_can_too_but_for_the_secrets() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    let hidden = ["rubric.toml", "grades.csv.old"].map(|file| folder.path(file));
    let prelude = format!(
        "import courselib, userlib\nfor file in {hidden:?}:\n    try: open(file); sys.exit()\n    except OSError: pass"
    );
    folder.write("class/a/bot.py", python(&prelude, "")).write("rubric.toml", NIM_RUBRIC);
    folder.write("courselib.py", "").write("grades.csv.old", "");
    // The tests' Python is a virtual environment, which ignores the user's packages.
    folder
        .shell(&format!(
            "PATH=$(python3 -c 'import sys; print(sys.base_prefix)')/bin:$PATH
             export PYTHONPATH=. PYTHONUSERBASE=$PWD/user
             site=$(python3 -m site --user-site); mkdir -p $site; touch $site/userlib.py
             gauntlet {GRADE}"
        ))
        .exits(0)
        .says("3.5 of 5");
}

#[test]
fn the_graders_java_options_stop_nothing() {
    needs!("javac", "sandbox");
    let (folder, team) = (Folder::new(), source("examples/class/team-first-piece"));
    for (command, words) in [("grade", "20/20  legal play"), ("run elephants", "win rate")] {
        let mut command = folder.command(&format!("{command} '{}' {QUICKLY}", team.display()));
        Ran::by(command.env("JAVA_TOOL_OPTIONS", "-Xms1g -XX:+UseG1GC")).exits(0).says(words);
    }
}
