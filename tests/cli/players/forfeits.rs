//! Rust strategies that misbehave.

use crate::support::{Folder, number, winner};

#[test]
fn a_fault_loses_that_game_alone() {
    let folder = Folder::with_example("faulty");
    for (player, cause, words) in [
        ("cheats", "illegal move", "on `13` played 7, but a move takes from 1 to half the pile"),
        ("resigns", "error", "on `13` failed: too hard"),
        ("panics", "panic", "unlucky number"),
    ] {
        let run = format!(
            "run nim {player} first --size 10..16 --games 1000 --out out.csv --log log.csv"
        );
        let ran = folder.run(&run).exits(0).says(words).says(&format!("{player} forfeited"));
        assert!(!ran.stderr.contains("panicked"));
        let log = folder.rows("log.csv");
        let forfeited: Vec<_> = log.iter().filter(|game| game["forfeit"] == cause).collect();
        for game in &forfeited {
            assert_eq!(
                number(game, "start") - game["moves"].split_whitespace().count() as f64,
                13.0
            );
            assert_eq!(winner(game), "first");
        }
        let pairs_with_13 = log.iter().step_by(2).filter(|game| number(game, "start") >= 13.0);
        assert_eq!(forfeited.len(), pairs_with_13.count());
        assert_eq!(number(&folder.rows("out.csv")[0], "forfeits"), forfeited.len() as f64);
    }
}

#[test]
fn a_stop_is_not_scored_and_leaves_the_old_files_whole() {
    let folder = Folder::with_example("faulty");
    folder.write("out.csv", "old").write("log.csv", "old");
    folder.run("run nim stops --out out.csv --log log.csv").exits(1).says("out of paper");
    assert_eq!([folder.read("out.csv"), folder.read("log.csv")], ["old", "old"]);
}
