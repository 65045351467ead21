//! `--adjudicate`

use crate::grading::NIM_RUBRIC;
use crate::support::{Folder, needs, number, python};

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
        let winner = if game["winner"] == "L" { "Left" } else { "Right" };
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
