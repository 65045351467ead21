//! The players that people write: through the referee, and as fast as they can think.
//!
//! With `GAUNTLET_BASELINE` set to another build, that is measured side by side too.

#[path = "support/busy.rs"]
mod busy;
#[path = "support/ratios.rs"]
mod ratios;
mod support;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use busy::beside_busy_threads;
use ratios::{Comparison, Job, compare, ours, run_of};
use support::{BINARY, output, results_of};

const TEMPLATE: &str = "examples/players/bot.py";
/// Version 1's, which does not repeat the seed.
const PLAIN_TEMPLATE: &str = "tests/data/v1/bot.py";
const FUNCTION_TEMPLATE: &str = "examples/players/player.py";
const TWO_PLY: &str = "benches/python/two_ply.py";
const REQUESTS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/requests.txt");
const REPLIES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/replies.txt");

/// The template reads the requests of these games from a file, and flushes each reply to another.
fn reading_a_file(games: f64) -> Job {
    Box::new(move || {
        output(
            Command::new("python3")
                .arg(TEMPLATE)
                .stdin(File::open(REQUESTS).unwrap())
                .stdout(File::create(REPLIES).unwrap()),
        );
        games
    })
}

/// The plain template gets those requests one at a time, with no referee.
fn bare_loop(games: f64) -> Job {
    Box::new(move || {
        let mut python = Command::new("python3");
        let mut child = python
            .arg(PLAIN_TEMPLATE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut replies) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for request in std::fs::read_to_string(REQUESTS).unwrap().split_inclusive('\n') {
            input.write_all(request.as_bytes()).unwrap();
            replies.next().unwrap().unwrap().parse::<usize>().unwrap();
        }
        drop(input);
        child.wait().unwrap();
        games
    })
}

fn while_busy(job: Job) -> Job {
    Box::new(move || beside_busy_threads(8, &job))
}

fn comparisons(games: u32) -> Vec<Comparison> {
    let run = |player: &str| format!("run elephants {player} --jobs 1 --games {games}");
    results_of(BINARY, &run(&format!(r#""cmd:sh -c 'tee {REQUESTS} | python3 {TEMPLATE}'""#)));
    let (template, file) = (|| ours(&run(TEMPLATE), "games"), || reading_a_file(games.into()));
    let perfect = |option| {
        ours(&format!("run elephants perfect --jobs 1 --games {} {option}", 50 * games), "games")
    };
    vec![
        ("template / reading a file".into(), template(), file()),
        ("the same beside 8 busy threads".into(), while_busy(template()), while_busy(file())),
        (
            "one request at a time / bare loop".into(),
            ours(&run(PLAIN_TEMPLATE), "games"),
            bare_loop(games.into()),
        ),
        ("perfect: adjudicated / played out".into(), perfect("--adjudicate"), perfect("")),
    ]
}

/// Programs and functions, by the CPU time of the referee and of all their processes.
fn functions(games: u32) -> Vec<Comparison> {
    let run =
        |player: &str, games| ours(&format!("run elephants {player} --games {games}"), "games");
    let search = |how| run(&format!("{TWO_PLY}:{how} --adjudicate"), (games / 250).max(2));
    vec![
        (
            "first / first.c by CPU".into(),
            run("first -j 1", 200 * games),
            run("benches/programs/first.c -j 1", 50 * games),
        ),
        (
            "function / protocol template by CPU".into(),
            run(FUNCTION_TEMPLATE, 5 * games),
            run(TEMPLATE, 5 * games),
        ),
        ("after / strings by CPU".into(), search("after"), search("strings")),
    ]
}

fn against_release(baseline: &str) -> Vec<Comparison> {
    let same = |name: &str, arguments: &str| {
        (
            format!("{name} / baseline"),
            ours(arguments, "games"),
            run_of(baseline, arguments, "games"),
        )
    };
    let random = |name, options| same(name, &format!("run {options} random --jobs 1"));
    vec![
        random("nim 10..100", "nim --games 1e7"),
        random("elephants 0..10 0.3", "elephants --size 0..10 --density 0.3 --games 2.4e7"),
        random("elephants 0..64 0.3", "elephants --size 0..64 --density 0.3 --games 4e6"),
        random("elephants 0..500 0.5", "elephants --games 2e5"),
        same("greedy", "run elephants greedy --jobs 1 --games 5e4"),
        same("template adjudicated", &format!("run elephants {TEMPLATE} --adjudicate")),
        same("grading the example teams", "grade examples/class"),
    ]
}

fn main() {
    if Command::new("python3").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "this benchmark needs python3");
        return eprintln!("skipped: this benchmark needs python3");
    }
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (games, rounds) =
        if words.iter().any(|word| word == "--test") { (100, 1) } else { (2_000, 3) };
    let mut all = comparisons(games);
    all.extend(functions(games));
    all.extend(
        std::env::var("GAUNTLET_BASELINE").iter().flat_map(|baseline| against_release(baseline)),
    );
    // As in criterion, a word picks the comparisons whose names have it.
    let filter = words.iter().find(|word| !word.starts_with('-'));
    all.retain(|(name, ..)| filter.is_none_or(|word| name.contains(word)));
    compare(all, rounds);
}
