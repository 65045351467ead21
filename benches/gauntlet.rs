//! Whole gauntlets through the binary, on one thread and on all.

mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use support::{BINARY, results_of};

fn gauntlet(arguments: &str) -> String {
    results_of(BINARY, arguments)
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    for (game, player, games) in [("nim", "smart", 4_000_000), ("elephants", "perfect", 50_000)] {
        let run = format!("run {game} {player} --games {games}");
        let answer = gauntlet(&format!("{run} --jobs 3"));
        let mut group = criterion.benchmark_group(format!("gauntlet/{game}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(games));
        for (name, run) in [("one thread", format!("{run} --jobs 1")), ("all threads", run)] {
            group.bench_function(name, |bencher| {
                bencher.iter(|| assert_eq!(gauntlet(&run), answer))
            });
        }
    }
    criterion.final_summary();
}
