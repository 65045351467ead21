//! Sampled win rates against known ones.

use crate::support::{Folder, Row, number, rows, winner};

fn standard_error(row: &Row) -> f64 {
    (number(row, "ci_high") - number(row, "ci_low")) / (2.0 * 1.959_964)
}

#[test]
fn sampled_rates_match_the_exact_ones() {
    for exact in rows(include_str!("../../data/exact_rates.csv")) {
        let [game, deal, size, density, player, opponent] =
            ["game", "deal", "size", "density", "player", "opponent"].map(|column| &exact[column]);
        let density =
            if density.is_empty() { String::new() } else { format!("--density {density}") };
        let played = player.replace("best", "perfect");
        let run = format!(
            "run {game} {played} {opponent} --deal {deal} --size {size} {density} --games 1e6"
        );
        let row = &Folder::new().results(&run)[0];
        let excess = (number(row, "win_rate") - number(&exact, "win_rate")) / standard_error(row);
        assert!(
            excess <= 4.0 && (excess >= -4.0 || player == "best"),
            "{run}: {excess} errors off"
        );
    }
}

#[test]
fn the_default_deal_spans_the_grading_ladder() {
    let rate = |player| {
        number(
            &Folder::new().results(&format!("run elephants {player} --games 200000"))[0],
            "win_rate",
        )
    };
    assert!(rate("perfect") >= 0.77);
    assert!((rate("first") - 0.364).abs() <= 0.005);
}

#[test]
fn perfect_wins_every_contested_game_that_it_starts() {
    for game in ["nim", "elephants"] {
        let row = &Folder::new()
            .results(&format!("run {game} perfect perfect --deal contested --games 400"))[0];
        assert_eq!((&*row["wins_moving_first"], &*row["wins_moving_second"]), ("200", "0"));
    }
}

#[test]
fn the_counts_are_those_of_the_log() {
    let folder = Folder::new();
    let row =
        &folder.results("run elephants random last --size 0..90 --games 2000 --log log.csv")[0];
    let log = folder.rows("log.csv");
    let won = |game: &Row| winner(game) == "random";
    let count = |test: &dyn Fn(&Row) -> bool| {
        log.iter().filter(|game| won(game) && test(game)).count() as f64
    };
    assert_eq!(number(row, "wins"), count(&|_| true));
    assert_eq!(number(row, "wins_as_left"), count(&|game| game["winner"] == "L"));
    assert_eq!(
        number(row, "wins_moving_first"),
        count(&|game| game["winner"] == game["first_mover"])
    );
    assert_eq!(
        number(row, "pairs_won"),
        log.chunks(2).filter(|pair| pair.iter().all(won)).count() as f64
    );
    let plies: usize = log.iter().map(|game| game["moves"].split_whitespace().count()).sum();
    assert_eq!(number(row, "plies"), plies as f64);
    for (index, game) in log.iter().enumerate() {
        assert_eq!(game["number"], index.to_string());
        assert_eq!(game["left"], ["random", "last"][index % 2]);
        assert_eq!(game["first_mover"], ["L", "R"][index / 2 % 2]);
        assert_eq!(game["start"], log[index ^ 1]["start"]);
    }
}
