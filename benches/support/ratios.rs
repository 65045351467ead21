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

/// Prints each ratio of speeds as it is known, and returns them all as CSV.
pub fn compare(comparisons: Vec<Comparison>, rounds: usize) -> String {
    let mut csv =
        "comparison,median_ratio,lowest_ratio,highest_ratio,per_second,baseline_per_second\n"
            .to_owned();
    print!("{csv}");
    for (name, job, baseline) in comparisons {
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

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}
