//! `--adjudicate`

use crate::support::{Folder, NIM_RUBRIC, needs, number, python, winning_side};

#[test]
fn it_changes_the_plies_and_no_other_count() {
    let (folder, run) =
        (Folder::new(), "tournament elephants --size 0..40,0..500,2000 --games 400");
    let adjudicated = folder.results(&format!("{run} --adjudicate"));
    assert_eq!(adjudicated, folder.results(&format!("{run} --adjudicate --log /dev/null -j 3")));
    for (mut short, mut whole) in adjudicated.into_iter().zip(folder.results(run)) {
        assert!(number(&short, "plies") < 0.7 * number(&whole, "plies"));
        assert_eq!(short.remove("adjudicated").unwrap(), "true");
        [&mut short, &mut whole].into_iter().for_each(|row| drop(row.remove("plies")));
        assert_eq!(short, whole);
    }
    assert_eq!(folder.results(&format!("{run} --adjudicate --no-adjudicate")), folder.results(run));
}

#[test]
fn a_log_and_a_replay_end_where_the_replay_of_the_whole_game_is_marked() {
    let (folder, options) = (Folder::new(), "elephants first random --size 60..90");
    folder.run(&format!("run {options} --games 12 --adjudicate --log log.csv")).exits(0);
    for game in folder.rows("log.csv") {
        let plies = game["moves"].split_whitespace().count();
        let when = if plies == 0 { "at the deal".into() } else { format!("at ply {plies}") };
        let winner = winning_side(&game);
        for option in ["", "--adjudicate"] {
            let ran = folder.run(&format!("replay {options} --number {} {option}", game["number"]));
            let ran = ran.says(&format!("settled {when}:")).says(&format!("wins as {winner}"));
            let marked = ran.stdout.lines().find(|line| line.ends_with("  settled"));
            assert_eq!(marked.map_or(0, |line| line[..4].trim().parse().unwrap()), plies);
        }
    }
}

#[test]
fn it_is_recorded_and_never_mixed_with_games_that_were_played_out() {
    let (folder, run) = (Folder::new(), "run elephants first --out out.csv --log log.csv --resume");
    for games in [10, 100, 300] {
        folder.run(&format!("{run} --games {games} --adjudicate")).exits(0);
    }
    assert_eq!(
        folder.read("log.csv"),
        folder.run("run elephants first --games 300 --adjudicate --log -").stdout
    );
    folder.run(run).exits(1).says("its --adjudicate is on, not off");
    folder.run("report out.csv --out -").says("--adjudicate");
}

#[test]
fn only_a_player_that_never_moves_is_withdrawn() {
    needs!("python3");
    let (folder, options) = (Folder::new(), "--size 0..12 --adjudicate --games 400");
    folder.run(&format!("run elephants cmd:false {options}")).exits(1).says("gave no legal move");
    let row = &folder
        .write("bot.py", python("", "if side == 'R': move = 99"))
        .results(&format!("run elephants bot.py {options}"))[0];
    assert!(row["status"] == "complete" && number(row, "forfeits") > 0.0);
}

#[test]
fn a_rubric_turns_it_on_and_an_option_overrules_that() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder.write("bot.py", python("", "")).write(
        "rubric.toml",
        format!("adjudicate = true\nsize = 40\n{}", NIM_RUBRIC.replace("nim", "elephants")),
    );
    let [on, off] = ["", "--no-adjudicate"].map(|option| {
        folder.results(&format!("grade bot.py --rubric rubric.toml {option}")).remove(0)
    });
    assert_eq!(
        (&on["win_rate"], &*on["adjudicated"], off.get("adjudicated")),
        (&off["win_rate"], "true", None)
    );
    assert_ne!(on["digest"], off["digest"]);
}

/// Steps into the first gap, and crashes once there is none. The game is settled by then.
const NO_ENDGAME: &str = r"import re, sys
for line in sys.stdin:
    _, side, board, seed = line.split()
    gap = re.search(r'E(\.+)R', board)
    print(gap.start(1) - 1 if side == 'L' else gap.end(1), seed, flush=True)
";

#[test]
fn a_forfeit_after_the_game_is_settled_is_shown_and_names_no_winner() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("new.py", NO_ENDGAME);
    let options = "--size 40..80 --games 400 --quiet --out out.csv";
    for command in [
        "run elephants new.py --adjudicate --sprt 0,50",
        "compare elephants new.py first --sprt 0%,5%",
        "compare elephants first new.py",
        "compare elephants new.py first --against random --against last",
    ] {
        let ran = folder.run(&format!("{command} {options}")).exits(0);
        let ran = ran.says(", adjudicated\n").says("adjudication hides a fault of new.py");
        let ran = ran.says(" to move on ").says("AttributeError");
        let replay = ran.replay_command();
        folder.shell(replay).exits(0).says("new.py forfeits (crash)");
        for said in [ran, folder.run("report out.csv"), folder.run("report out.csv --out -")] {
            let said = said.says("adjudication hides").omits("new.py is better");
            said.omits("is stronger than").omits("hides that. That is corrected");
        }
        // The sample is outside the counts.
        assert!(folder.rows("out.csv").iter().all(|row| row["forfeits"] == "0"));
    }
}

#[test]
fn every_shard_knows_of_a_hidden_forfeit() {
    needs!("python3");
    let folder = Folder::new();
    let compare = "compare elephants new.py first --size 40..80 --games 200";
    folder.write("new.py", NO_ENDGAME).run(&format!("{compare} --out whole.csv")).exits(0);
    for shard in [1, 2] {
        folder
            .run(&format!("{compare} --shard {shard}/2 --out {shard}.csv"))
            .says("adjudication hides");
    }
    assert_eq!(folder.run("merge 2.csv 1.csv").exits(0).stdout, folder.read("whole.csv"));
}

#[test]
fn a_player_with_a_hidden_forfeit_is_not_called_tuned() {
    needs!("python3");
    Folder::new()
        .write("new.py", NO_ENDGAME)
        .run("tune elephants new.py --param x=0..1 --size 40..80 --games 1000")
        .exits(1)
        .says("adjudication hides a fault")
        .says("No values are recommended")
        .omits("The tuned player");
}

#[test]
fn every_adjudicated_table_says_so_in_its_heading() {
    for (command, heading) in [
        ("run elephants first --adjudicate", "seed 1, adjudicated\n"),
        ("run elephants first --adjudicate --size 9,30", "seed 1, adjudicated\n"),
        ("tournament elephants first last --adjudicate", "seed 1, adjudicated\n"),
        ("compare elephants first last", "seed 1, adjudicated\n"),
        ("compare elephants first last --no-adjudicate", "seed 1\n"),
    ] {
        Folder::new().run(&format!("{command} --games 20")).exits(0).says(heading);
    }
}
