//! Files and programs from earlier releases. What `tests/data/v1` to `v4` hold must never change.

use crate::support::{Folder, needs, number, source};

const LEAGUE: &str =
    "tournament nim bot.py 007=first Random helped/bot.py --size 5..30 --seed 5 --move-time 5s";

const TUNE: &str = "tune elephants sloppy --param P=0..1 --size 20..40 --correct-luck";

/// A folder with a copy of what a release has stored.
fn stored_by(version: u32) -> Folder {
    let folder = Folder::new();
    folder.shell(&format!("cp -R '{}{version}'/. .", source("tests/data/v").display())).exits(0);
    folder
}

#[test]
fn results_and_their_log_are_extended() {
    needs!("python3");
    let folder = stored_by(1);
    folder.run("report results.csv --out -").exits(0).says("helped/bot.py");
    let resume = format!("{LEAGUE} --games 30 --out results.csv --log log.csv --resume");
    folder.run(&resume).exits(0).says("\n60 games in");
    folder.run(&format!("{LEAGUE} --games 30 --out new.csv --log new-log.csv")).exits(0);
    assert_eq!(folder.read("results.csv"), folder.read("new.csv"));
    assert_eq!(folder.read("log.csv"), folder.read("new-log.csv"));
}

#[test]
fn results_give_their_standings_again() {
    let folder = stored_by(1);
    folder.run("merge results.csv --standings again.csv").exits(0);
    let [stored, again] = ["standings.csv", "again.csv"].map(|file| folder.rows(file));
    assert_eq!(stored.len(), again.len());
    let shift = number(stored.iter().find(|row| row["player"] == "Random").unwrap(), "rating");
    for (stored, again) in stored.iter().zip(again) {
        // Version 1 did not put `Random` at 0, which shifted every rating, nor share ranks.
        assert!((number(stored, "rating") - shift - number(&again, "rating")).abs() < 0.011);
        for (column, cell) in
            stored.iter().filter(|(column, _)| !column.starts_with("rating") && *column != "rank")
        {
            assert_eq!(cell.to_lowercase(), again[column].trim_start_matches('\''));
        }
    }
}

#[test]
fn a_withdrawn_matchup_is_reported_and_played_again() {
    let (folder, run) = (stored_by(1), "run nim =1+1=first cmd:false random --games 400");
    folder.run("report withdrawn.csv --out -").exits(0).says("withdrawn");
    folder.run(&format!("{run} --out withdrawn.csv --resume")).exits(1).says("264 games in");
    assert_eq!(folder.read("withdrawn.csv"), folder.run(&format!("{run} --out -")).stdout);
}

#[test]
fn a_checkpoint_is_resumed() {
    let (folder, run) = (stored_by(1), "run nim first random last --games 1300000");
    let resume = format!("{run} --out interrupted.csv --resume");
    folder.run(&resume).exits(0).says("\n1,328,380 games in");
    assert_eq!(folder.rows("interrupted.csv"), folder.results(run));
}

#[test]
fn shards_merge_into_the_whole() {
    let folder = stored_by(1);
    assert_eq!(
        folder.results("merge shard-2.csv shard-1.csv"),
        folder.results("tournament elephants first last random --size 0..40,60..90 --games 200")
    );
}

#[test]
fn a_gradebook_keeps_its_rows_and_a_mark_given_by_hand() {
    needs!("python3", "sandbox");
    let folder = stored_by(1);
    let stored = folder.rows("gradebook.csv");
    folder.write("class/cats/bot.py", folder.read("class/bees/bot.py") + "# late\n");
    folder.run("grade class --rubric rubric.toml --out gradebook.csv --resume").exits(0);
    let resumed = folder.rows("gradebook.csv");
    for (stored, resumed) in stored.iter().zip(&resumed) {
        assert!(stored.iter().all(|(column, cell)| resumed[column] == *cell), "{resumed:?}");
    }
    assert_eq!((&*resumed[2]["team"], &resumed[2]["win_rate"]), ("cats", &stored[1]["win_rate"]));
}

#[test]
fn the_python_template_plays_the_same_games() {
    needs!("python3");
    let row = &stored_by(1).results("run elephants bot.py --size 1..70 --games 200")[0];
    assert_eq!([&*row["wins"], &row["plies"]], ["99", "2963"]);
}

#[test]
fn the_rust_examples_still_build_and_play() {
    let blocker = &Folder::with_example("v1_own_strategy").results("run elephants blocker")[0];
    assert!(number(blocker, "ci_low") > 0.5);
    let toads = Folder::with_example("v1_toads_and_frogs").results("tournament toads --games 200");
    assert_eq!(toads.len(), 3);
}

#[test]
fn a_gradebook_of_a_canvas_download_keeps_its_edits() {
    needs!("python3", "sandbox");
    let folder = stored_by(1);
    let stored = folder.rows("canvas-gradebook.csv");
    let resume =
        "grade canvas --rubric rubric.toml --out canvas-gradebook.csv --resume --canvas import.csv";
    folder.run(resume).exits(0);
    let resumed = folder.rows("canvas-gradebook.csv");
    for stored in stored.iter().filter(|row| row["total"] != "0") {
        assert!(
            resumed.iter().any(|row| stored.iter().all(|(column, cell)| row[column] == *cell)),
            "{resumed:#?}"
        );
    }
    // Version 1 had failed to run the third, whose files it took one by one.
    assert_eq!(
        folder.read("import.csv").lines().skip(1).collect::<Vec<_>>(),
        ["aaa,11,,4", "ccc,13,,3.5", "bbb,12,,2.5"]
    );
}

#[test]
fn a_comparison_and_its_log_are_extended() {
    needs!("python3");
    let (folder, compare) =
        (stored_by(2), "compare elephants bot.py:1,2 first --size 10..40 --games 100");
    folder.run("report comparison.csv --out -").exits(0).says("compared with first");
    let resume = format!("{compare} --out comparison.csv --log comparison-log.csv --resume");
    let ran = folder.run(&resume).exits(0).says("\n40 games in").says("record no fingerprint");
    ran.says("goes on uncorrected").omits(".old");
    folder.run(&format!("{compare} --no-correct-luck --out new.csv --log new-log.csv")).exits(0);
    assert_eq!(folder.read("comparison.csv"), folder.read("new.csv"));
    assert_eq!(folder.read("comparison-log.csv"), folder.read("new-log.csv"));
}

#[test]
fn a_league_of_a_class_grows() {
    needs!("python3", "sandbox");
    let (folder, league) =
        (stored_by(2), "tournament nim --class class first last --games 20 --move-time 5s");
    folder.run(&format!("{league} --out league.csv --resume")).exits(0).says("\n60 games in");
    assert_eq!(folder.rows("league.csv"), folder.results(league));
}

#[test]
fn a_gradebook_with_students_and_its_roster_give_the_same_import() {
    needs!("python3", "sandbox");
    let folder = stored_by(2);
    let stored = folder.read("gradebook.csv");
    let grade = "grade class --rubric rubric.toml --out gradebook.csv --resume";
    folder.run(&format!("{grade} --canvas again.csv --roster roster.csv")).exits(0).omits(".old");
    let added = stored.lines().zip([",status,checksum\n", ",graded,\n", ",graded,\n"]);
    assert_eq!(
        folder.read("gradebook.csv"),
        String::from_iter(added.flat_map(|(old, new)| [old, new]))
    );
    assert_eq!(folder.read("again.csv"), folder.read("import.csv"));
}

#[test]
fn the_library_example_still_builds_and_plays() {
    let results = Folder::new().run("tournament nim smart first random --out -").stdout;
    assert_eq!(Folder::with_example("v2_library").run("").exits(0).stdout, results);
}

#[test]
fn a_shard_of_version_1_merges_with_a_new_one_that_has_a_move_time() {
    let folder = stored_by(1);
    let run =
        "tournament elephants first last random --size 0..40,60..90 --games 200 --move-time 300ms";
    folder.run(&format!("{run} --shard 2/2 --out new.csv")).exits(0);
    let merged = folder.run("merge shard-1.csv new.csv").exits(0).says("records no --move-time");
    assert_eq!(merged.stdout, folder.run(&format!("{run} --out -")).stdout);
}

#[test]
fn the_python_template_of_version_2_plays_the_same_games() {
    needs!("python3");
    let row = &stored_by(2).results("run elephants template.py --size 1..70 --games 200")[0];
    assert_eq!([&*row["wins"], &row["plies"]], ["99", "2963"]);
}

#[test]
fn a_shard_of_a_comparison_merges_with_a_new_one() {
    needs!("python3");
    let folder = stored_by(2);
    let compare = "compare elephants template.py first --size 10..40 --games 200 --move-time 5s";
    folder.run(&format!("{compare} --shard 2/2 --out new.csv")).exits(0);
    let merged = folder.run("merge new.csv comparison-shard-1.csv").exits(0).says("no fingerprint");
    assert_eq!(merged.stdout, folder.run(&format!("{compare} --no-correct-luck --out -")).stdout);
}

#[test]
fn a_feedback_file_is_left_as_it_is_unless_its_total_was_edited() {
    needs!("python3", "sandbox");
    let folder = stored_by(2);
    let stored = folder.read("feedback/aaa.txt");
    folder
        .run("grade class --rubric rubric.toml --out gradebook.csv --resume --feedback feedback")
        .exits(0);
    assert_eq!(folder.read("feedback/aaa.txt"), stored);
    assert!(folder.read("feedback/bbb.txt").starts_with("bbb: 3 of 5"));
    assert!(folder.read("feedback/bbb.txt.old").starts_with("bbb: 3.5 of 5"));
}

#[test]
fn a_corrected_comparison_of_a_function_is_extended_and_charted_with_its_timings() {
    needs!("python3");
    let folder = stored_by(3);
    folder.run("report comparison.csv timings.csv").exits(0).says("luck of").says("time a move");
    let compare = "compare elephants player.py perfect --size 20..60 --games 200 --move-time 5s";
    let resume = format!("{compare} --out comparison.csv --resume");
    folder.run(&resume).exits(0).says("\n200 games in").omits("uncorrected").omits(".old");
    assert_eq!(folder.rows("comparison.csv"), folder.results(compare));
}

#[test]
fn a_trace_is_charted_and_resumed() {
    let folder = stored_by(3);
    let stored = folder.rows("trace.csv");
    folder.run("report trace.csv --out -").exits(0).says("sloppy:0.772").says("names no player");
    folder.write("copy.csv", folder.read("trace.csv"));
    for (file, games) in [("trace.csv", 2_000), ("copy.csv", 4_000)] {
        folder
            .run(&format!("{TUNE} --games {games} --trace {file} --resume"))
            .exits(0)
            .omits(".old");
        let rows = folder.rows(file);
        assert_eq!(rows.len() > stored.len(), games > 2_000);
        for (row, stored) in rows.iter().zip(&stored) {
            assert!(stored.iter().all(|(column, cell)| row[column] == *cell), "{row:?}");
            assert_eq!(row["budget"], "2000");
        }
    }
}

#[test]
fn a_grown_trace_with_its_conclusion_is_shown_and_resumed() {
    let folder = stored_by(4);
    let stored = folder.read("trace.csv");
    let pick = folder.rows("trace.csv")[0]["pick"].clone();
    folder.run("report trace.csv --out -").exits(0).says(&format!("The tuned player is {pick}"));
    let tune = format!("{TUNE} --against random --against first --games 8000");
    folder.run(&format!("{tune} --trace trace.csv --resume")).exits(0).omits(".old");
    assert_eq!(folder.read("trace.csv"), stored);
}

#[test]
fn benchmarks_are_shown() {
    let ran = stored_by(4).run("report players.csv workloads.csv").exits(0);
    ran.says("mcts:20 is slower than perfect").says("playouts").says("too few positions");
}

#[test]
fn results_with_their_version_and_a_revision_are_extended() {
    needs!("python3", "git");
    let folder = stored_by(4);
    let commit = "git -c user.name=a -c user.email=a@example.com commit -qm saved";
    folder.shell(&format!("git init -q; git add bot.py weights.txt; {commit}")).exits(0);
    let compare = "compare nim bot.py@HEAD first --games 200";
    folder.run(&format!("{compare} --out comparison.csv --resume")).exits(0).says("\n200 games in");
    assert_eq!(folder.rows("comparison.csv"), folder.results(compare));
}

#[test]
fn a_log_gives_the_same_moves() {
    let folder = stored_by(3);
    let mut moves = folder.results("solve elephants --moves log.csv");
    for row in &mut moves {
        let opponent = if row["player"] == "first" { "random" } else { "first" };
        assert_eq!(row.remove("opponent").unwrap(), opponent);
    }
    assert_eq!(moves, folder.rows("moves.csv"));
}

#[test]
fn a_gradebook_with_its_list_of_submissions_is_up_to_date() {
    needs!("python3", "sandbox");
    let folder = stored_by(3);
    let stored = folder.read("gradebook.csv");
    let grade = "grade class --rubric nim-rubric.toml --submissions list.csv --games 100";
    folder.run(&format!("{grade} --out gradebook.csv --resume")).exits(0).omits(".old");
    assert_eq!(folder.read("gradebook.csv"), stored);
}
