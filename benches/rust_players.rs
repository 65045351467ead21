//! What a Rust player in one file costs beside a built-in strategy, and how long it takes to build.

#[path = "support/ratios.rs"]
mod ratios;
mod support;

use std::process::Command;
use std::time::Instant;

use ratios::{Comparison, compare, ours};
use support::{BINARY, output};

const FILE: &str = "benches/programs/first.rs";

/// The ratio of these speeds is the file's CPU time for a game over the built-in strategy's.
fn beside_built_in(game: &str, strategy: &str, argument: &str, games: u32) -> Comparison {
    let run =
        |player: &str, games| ours(&format!("run {game} {player} -j 1 --games {games}"), "games");
    let name = format!("{game} {strategy} / the same as a Rust file by CPU");
    (name, run(strategy, 4 * games), run(&format!("{FILE}:{argument}"), games))
}

/// Prints the time to the first game, with an empty cache and after an edit.
fn time_builds() {
    let folder = tempfile::tempdir().unwrap();
    let mut source = std::fs::read_to_string("examples/players/bot.rs").unwrap();
    for when in ["with an empty cache", "after an edit"] {
        source += "// An edit.\n";
        std::fs::write(folder.path().join("bot.rs"), &source).unwrap();
        let mut run = Command::new(BINARY);
        run.args(["run", "elephants", "bot.rs", "--games", "2"]).current_dir(&folder);
        let clock = Instant::now();
        output(run.env("XDG_CACHE_HOME", folder.path()));
        println!("seconds to the first game {when}: {:.1}", clock.elapsed().as_secs_f64());
    }
}

fn main() {
    let is_test = std::env::args().any(|word| word == "--test");
    let (games, rounds) = if is_test { (2_000, 1) } else { (200_000, 3) };
    // The build is no part of the games' time.
    ours(&format!("run elephants {FILE} --games 2"), "games")();
    let comparisons = vec![
        beside_built_in("elephants", "first", "", games),
        beside_built_in("elephants", "perfect", "perfect", games),
        beside_built_in("nim", "first", "nim", 20 * games),
    ];
    compare(comparisons, rounds);
    time_builds();
}
