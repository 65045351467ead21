//! Whole processes timed in turn, so that a busy spell slows both sides of a ratio.

use std::time::Instant;

use crate::support::{BINARY, results_of};

/// Runs a process, and returns how many games, plies or requests it got through.
pub type Job = Box<dyn Fn() -> f64>;
/// A name, a job, and the job that it is held against.
pub type Comparison = (String, Job, Job);

/// A run of this build, counted by a column of its results.
pub fn ours(arguments: &str, unit: &'static str) -> Job {
    run_of(BINARY, arguments, unit)
}

/// A run of any build.
pub fn run_of(binary: &str, arguments: &str, unit: &'static str) -> Job {
    let (binary, arguments) = (binary.to_owned(), arguments.to_owned());
    Box::new(move || {
        let results = results_of(&binary, &arguments);
        let mut reader = csv::Reader::from_reader(results.as_bytes());
        let column = reader.headers().unwrap().iter().position(|name| name == unit).unwrap();
        reader.records().map(|row| row.unwrap()[column].parse::<f64>().unwrap()).sum()
    })
}

/// Prints each ratio of speeds as it is known, and returns them all as CSV. A comparison whose name
/// ends in `by CPU` goes by the CPU time of its processes, and any other by the clock.
pub fn compare(comparisons: Vec<Comparison>, rounds: usize) -> String {
    let mut csv =
        "comparison,median_ratio,lowest_ratio,highest_ratio,per_second,baseline_per_second\n"
            .to_owned();
    print!("{csv}");
    for (name, job, baseline) in comparisons {
        let speed = if name.ends_with("by CPU") { speed_by_cpu } else { speed };
        let speeds: Vec<[f64; 2]> = (0..rounds).map(|_| [speed(&job), speed(&baseline)]).collect();
        let ratios = sorted(speeds.iter().map(|[ours, theirs]| ours / theirs));
        let [median, lowest, highest] = [rounds / 2, 0, rounds - 1].map(|rank| ratios[rank]);
        let [ours, theirs] =
            [0, 1].map(|side| sorted(speeds.iter().map(|round| round[side]))[rounds / 2]);
        let line = format!("{name},{median:.2},{lowest:.2},{highest:.2},{ours:.0},{theirs:.0}\n");
        print!("{line}");
        csv += &line;
    }
    csv
}

fn speed(job: &Job) -> f64 {
    let clock = Instant::now();
    job() / clock.elapsed().as_secs_f64()
}

/// Only Linux tells the time of our children and theirs. Elsewhere the clock stands in.
fn speed_by_cpu(job: &Job) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let seconds = || {
        let status = std::fs::read_to_string("/proc/self/stat").ok()?;
        // After the program's name, these two fields are the children's user and system time.
        let fields = status.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
        Some(fields.flat_map(str::parse::<f64>).sum::<f64>() / TICKS_A_SECOND)
    };
    let Some(before) = seconds() else { return speed(job) };
    job() / (seconds().unwrap_or(before) - before)
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}
