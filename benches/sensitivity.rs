//! How often `gauntlet bench` tells equal players apart, and how often it sees a known difference.

#[path = "support/busy.rs"]
mod busy;
mod support;

use std::time::Instant;

use busy::beside_busy_threads;
use support::{BINARY, results_of};

const RUST: &str = "benches/programs/spin.rs";
const PYTHON: &str = "benches/python/spin.py";
const RUST_TEMPLATE: &str = "examples/players/bot.rs";
const PYTHON_TEMPLATE: &str = "examples/players/player.py";
const RESULTS: &str = "results/sensitivity.csv";

/// Two players, of which the first does `extra_percent` more work.
struct Trial {
    kind: &'static str,
    extra_percent: u32,
    players: String,
    time: &'static str,
    runs: u32,
}

fn trials() -> Vec<Trial> {
    let equal = |kind, player: &str| Trial {
        kind,
        extra_percent: 0,
        players: format!("one={player} other={player}"),
        time: "1s",
        runs: 60,
    };
    let unequal = |kind, (file, steps): (&str, u32), extra_percent, time| Trial {
        kind,
        extra_percent,
        players: format!("{file}:{} {file}:{steps}", steps / 100 * (100 + extra_percent)),
        time,
        runs: 20,
    };
    vec![
        equal("built-in", "perfect"),
        equal("Rust file", RUST_TEMPLATE),
        equal("Python", PYTHON_TEMPLATE),
        unequal("Rust file", (RUST, 20_000), 5, "1s"),
        unequal("Python", (PYTHON, 2_000), 5, "4s"),
        unequal("Rust file", (RUST, 20_000), 1, "1s"),
    ]
}

/// Whether one run shows that the first player is slower, or of equal players, that either is.
fn shows_difference(trial: &Trial, seed: u32) -> bool {
    let Trial { players, time, .. } = trial;
    let file =
        results_of(BINARY, &format!("bench elephants {players} --time {time} --seed {seed}"));
    let mut reader = csv::Reader::from_reader(file.as_bytes());
    let column = reader.headers().unwrap().iter().position(|name| name == "ratio_low").unwrap();
    let first = reader.records().next().unwrap().unwrap();
    let [low, high] = [column, column + 1].map(|index| first[index].parse::<f64>().unwrap());
    low > 1.0 || trial.extra_percent == 0 && high < 1.0
}

fn main() {
    let is_test = std::env::args().any(|word| word == "--test");
    let cores = std::thread::available_parallelism().unwrap().get();
    let mut csv = "players,extra_percent,busy_threads,runs,told_apart,seconds_a_run\n".to_owned();
    print!("{csv}");
    for trial in trials() {
        for threads in [0, 2 * cores] {
            let (runs, clock) = (if is_test { 1 } else { trial.runs }, Instant::now());
            let count = || (1..=runs).filter(|&seed| shows_difference(&trial, seed)).count();
            let told_apart = beside_busy_threads(threads, count);
            let seconds = clock.elapsed().as_secs_f64() / f64::from(runs);
            let Trial { kind, extra_percent, .. } = trial;
            let line =
                format!("{kind},{extra_percent},{threads},{runs},{told_apart},{seconds:.1}\n");
            print!("{line}");
            csv += &line;
        }
    }
    if !is_test {
        std::fs::write(RESULTS, csv).unwrap();
    }
}
