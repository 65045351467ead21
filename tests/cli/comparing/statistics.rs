//! The ladder, ratings, early stopping, sweeps and hints.

use crate::support::{Folder, number, rows};

#[test]
fn each_rung_of_the_ladder_beats_the_one_below() {
    for matchup in ["mcts:2000 mcts:20", "sloppy:0.05 sloppy", "sloppy sloppy:0.6", "greedy random"]
    {
        let row = &Folder::new().results(&format!(
            "run elephants {matchup} --size 20..40 --deal contested --games 600"
        ))[0];
        assert!(number(row, "ci_low") > 0.52, "{row:?}");
    }
    let folder = Folder::new();
    assert_eq!(
        folder.results("run nim sloppy:0")[0]["plies"],
        folder.results("run nim perfect")[0]["plies"]
    );
    folder.run("run nim mcts:100001").exits(2).says("1 to 100000 playouts");
    folder.run("run nim sloppy:NaN").exits(2).says("from 0 to 1");
    folder.run("list").says("mcts:N").says("not in default tournament");
}

#[test]
fn ratings_put_random_at_zero_and_follow_the_odds() {
    let folder = Folder::new();
    let matchup = &folder.results("tournament nim first base=random --standings standings.csv")[0];
    let standings = folder.rows("standings.csv");
    assert_eq!(
        ["player", "rank", "rating"].map(|column| &*standings[1][column]),
        ["base", "2", "0.00"]
    );
    let odds = (number(matchup, "wins") + 1.0) / (number(matchup, "losses") + 1.0);
    assert!((number(&standings[0], "rating") - 400.0 * odds.log10()).abs() < 0.01);
}

#[test]
fn a_clean_sweep_is_rated_and_a_withdrawn_player_is_not() {
    let folder = Folder::new();
    let ran = folder
        .run("tournament nim cmd:false perfect first --size 40 --standings -")
        .exits(1)
        .omits("inf")
        .omits("NaN");
    let standings = rows(&ran.stdout);
    assert_eq!(
        (&*standings[0]["win_rate"], number(&standings[0], "rating").round()),
        ("1.000000", 800.0)
    );
    assert_eq!((&*standings[2]["player"], &*standings[2]["rating"]), ("false", ""));
}

#[test]
fn early_stopping_ends_on_the_same_game_at_any_thread_count() {
    let folder = Folder::new();
    let runs = [1, 2, 7].map(|jobs| {
        let run = format!("run nim first random smart --sprt 0,10 --games 1e9 -j {jobs} --out out.csv --log log.csv");
        folder.run(&run).exits(0).says("accepted H1").says("accepted H0").says("biased");
        (folder.rows("out.csv"), folder.rows("log.csv").len() as f64)
    });
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
    let (rows, logged) = &runs[0];
    assert_eq!(["sprt", "sprt_result"].map(|column| &*rows[0][column]), ["0,10", "H1"]);
    assert!(number(&rows[0], "sprt_llr") > 2.944 && number(&rows[0], "games") % 128.0 == 0.0);
    assert_eq!(*logged, number(&rows[0], "games") + number(&rows[1], "games"));

    let shorter =
        format!("run nim first --sprt 0,10 --games {}", number(&rows[0], "games") - 128.0);
    assert_eq!(folder.results(&shorter)[0]["sprt_result"], "undecided");
    folder.run(&shorter).says("undecided").says("every 128 games").omits("biased");
    folder.run("run nim first --sprt 5,-5").exits(2).says("the lower first");
}

#[test]
fn a_sweep_has_a_row_for_each_setting_and_names_the_hardest() {
    let folder = Folder::new();
    let ran = folder
        .run("run elephants perfect --size 0..10,0..100 --density 0.3,0.5 --out out.csv")
        .exits(0);
    ran.says("density 0.5").says("Hardest for perfect: size 0..10, density 0.3.");
    let rows = folder.rows("out.csv");
    assert_eq!(rows.len(), 4);
    assert_eq!(rows[2], folder.results("run elephants perfect --size 0..100 --density 0.3")[0]);
}

#[test]
fn a_result_that_means_little_says_so() {
    let folder = Folder::new();
    folder
        .run("run elephants perfect --size 0..10 --density 0.3")
        .says("nearly all pairs split")
        .says("--deal contested");
    folder.run("run elephants perfect").omits("note:");
    folder.run("run nim perfect same=perfect").omits("pairs split").says("no difference was shown");
    folder
        .write("piles", "9\n")
        .run("run nim first --starts piles --games 6")
        .says("repeats add nothing");
    folder.run("run nim first --starts piles").omits("repeats");
}
