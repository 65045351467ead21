//! Round trips to a trivial Python player: through the referee, and in a bare loop.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use support::gauntlet;

const SCRIPT: &str = "import sys\nfor line in sys.stdin:\n    print(1, flush=True)\n";
/// Against `first`, the player is asked 50 times a game from a pile of 101.
const GAMES: u64 = 500;
const ROUND_TRIPS: u64 = 50 * GAMES;

fn bare_loop(script: &str) {
    let mut python = Command::new("python3");
    let mut child =
        python.arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut reply = String::new();
    for _ in 0..ROUND_TRIPS {
        reply.clear();
        input.write_all(b"nim L 37 846930886\n").unwrap();
        output.read_line(&mut reply).unwrap();
        assert_eq!(reply, "1\n");
    }
    drop(input);
    child.wait().unwrap();
}

fn main() {
    if Command::new("python3").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "this benchmark needs python3");
        return eprintln!("skipped: this benchmark needs python3");
    }
    let script = concat!(env!("CARGO_TARGET_TMPDIR"), "/trivial.py");
    std::fs::write(script, SCRIPT).unwrap();
    let run = format!("run nim '{script}' first --size 101 --games {GAMES} --jobs 1");
    let complete = format!(",0,0,{},complete,", 2 * ROUND_TRIPS);

    let mut criterion = Criterion::default()
        .sample_size(10)
        .measurement_time(Duration::from_secs(10))
        .configure_from_args();
    let mut group = criterion.benchmark_group("pipes");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(ROUND_TRIPS));
    group.bench_function("referee", |bencher| {
        bencher.iter(|| assert!(gauntlet(&run).contains(&complete)))
    });
    group.bench_function("bare loop", |bencher| bencher.iter(|| bare_loop(script)));
    group.finish();
    criterion.final_summary();
}
