//! `--timings`

use crate::support::{Folder, needs, number, source, utf16};

#[test]
fn the_times_of_a_player_that_sleeps_are_at_least_its_sleep() {
    needs!("python3");
    let folder = Folder::new();
    let bot = "import time\ntime.sleep(0.3)\ndef choose(turn):\n    \
        time.sleep(0.03 if turn.position == '4' else 0.005)\n    return 1";
    folder.write("bot.py", bot);
    // The player moves on piles of 10, 8, 6, 4 and 2, or on 9, 7, 5 and 3.
    folder
        .run("run nim bot.py first --size 10 --games 8 -j 1 --timings times.csv")
        .exits(0)
        .says("time a move");
    let rows = folder.rows("times.csv");
    let millis = |column| number(&rows[0], column) / 1e6;
    assert_eq!([&rows[0]["moves"], &rows[1]["moves"]], ["35", "36"]);
    for (column, least) in [
        ("median_ns", 4.9),
        ("mean_ns", 7.8),
        ("p95_ns", 29.7),
        ("longest_ns", 30.0),
        ("start_up_ns", 300.0),
    ] {
        assert!(millis(column) >= least, "{column} is {} ms", millis(column));
    }
    assert!(millis("median_ns") < millis("p95_ns") && number(&rows[1], "median_ns") < 1e6);
}

#[test]
fn timing_changes_no_result_and_counts_every_move() {
    let folder = Folder::new();
    for command in
        ["run elephants greedy", "compare nim smart last", "tournament nim first last mcts:5"]
    {
        let run = format!("{command} --size 20..30 --games 100");
        assert_eq!(folder.results(&format!("{run} --timings times.csv")), folder.results(&run));
        let sum = |rows: Vec<_>, column| rows.iter().map(|row| number(row, column)).sum::<f64>();
        if !command.starts_with("compare") {
            assert_eq!(sum(folder.rows("times.csv"), "moves"), sum(folder.results(&run), "plies"));
        }
    }
}

#[test]
fn the_report_draws_strength_against_time_from_the_two_files() {
    let folder = Folder::new();
    let [results, timings] =
        ["strength.csv", "timings.csv"].map(|name| source("results").join(name));
    let saved = std::fs::read_to_string(timings).unwrap().replace(',', ";").replace('\n', "\r\n");
    folder.write("times.csv", utf16(&saved));
    folder
        .run(&format!("report times.csv {results:?} --charts charts"))
        .exits(0)
        .says("time a move")
        .says("the times of gaps.py include the round trip");
    let chart = folder.shell("cat charts/01-*strength-against-time.svg").exits(0).stdout;
    assert!(chart == std::fs::read_to_string(source("results/strength.svg")).unwrap());

    folder.run("run nim first --games 4 --out other.csv").exits(0);
    folder.run("report other.csv times.csv").exits(1).says("times no player of these results");
}

#[test]
fn a_player_that_makes_no_further_move_keeps_its_earlier_times() {
    let folder = Folder::new();
    let league = "tournament nim smart first --games 40 --out league.csv --timings times.csv";
    folder.run(league).exits(0);
    let before = folder.read("times.csv");
    folder.run(&format!("{league} --resume")).exits(0);
    assert_eq!(folder.read("times.csv"), before);
}
