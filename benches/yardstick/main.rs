//! Times the binary in turn with `bare_loop.rs`, and writes the median ratios to
//! `results/performance.csv`. Run it with `cargo bench --bench yardstick`.

#[path = "../support/ratios.rs"]
mod ratios;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use ratios::{Comparison, Job, compare, ours};
use support::output;

const ROUNDS: usize = 15;
const BARE_LOOP: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bare_loop");

fn bare(arguments: &'static str, games: u64) -> Job {
    Box::new(move || {
        output(Command::new(BARE_LOOP).args(arguments.split(' ')).arg(games.to_string()));
        games as f64
    })
}

fn comparisons() -> Vec<Comparison> {
    let mut all = Vec::new();
    for (name, options, bare_options, games) in [
        ("nim 10..100", "nim", "nim", 10_000_000),
        (
            "elephants 0..10 0.3",
            "elephants --size 0..10 --density 0.3",
            "elephants 10 0.3",
            24_000_000,
        ),
        (
            "elephants 0..64 0.3",
            "elephants --size 0..64 --density 0.3",
            "elephants 64 0.3",
            4_000_000,
        ),
        ("elephants 0..500 0.5", "elephants", "elephants 500 0.5", 100_000),
    ] {
        let run = format!("run {options} random random --jobs 1 --games {games}");
        all.push((format!("{name} / bare loop"), ours(&run, "games"), bare(bare_options, games)));
    }
    let mut add = |name: &str, unit, one: &str, other: &str| {
        all.push((name.into(), ours(one, unit), ours(other, unit)));
    };
    for (name, run) in
        [("one matchup", "run nim random --games 2e7"), ("tournament", "tournament --games 4e4")]
    {
        let name = format!("{name}: 2 threads / 1 thread");
        add(&name, "games", &format!("{run} --jobs 2"), &format!("{run} --jobs 1"));
    }
    let run = |options: &str| format!("run elephants {options} --jobs 1");
    add("perfect / random", "games", &run("perfect --games 1e5"), &run("random --games 1e5"));
    let [long, short] =
        ["--size 5000 --games 4000", "--size 500 --games 5e4"].map(|o| run(&format!("random {o}")));
    add("plies at 5000 cells / at 500", "plies", &long, &short);
    let nim = |player: &str| format!("run nim {player} --jobs 1 --games 5e6");
    add("nim plies: first and last / random", "plies", &nim("first last"), &nim("random"));
    all
}

fn main() {
    let flags = ["--edition", "2024", "-O", "-C", "target-cpu=native", "-o", BARE_LOOP];
    output(Command::new("rustc").args(flags).arg("benches/yardstick/bare_loop.rs"));
    std::fs::write("results/performance.csv", compare(comparisons(), ROUNDS)).unwrap();
}
