//! A whole benchmark: the warm-up, the batches, and the figures that come from them.
//!
//! Two processes of one program differ in speed, by where they happen to lie in memory. Each batch
//! therefore has fresh processes, and the intervals come from the differences between batches.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::rounds::Rounds;
use super::subject::{Subject, Work};
use super::suite::Suite;
use crate::Game;
use crate::referee::Conditions;
use crate::results::benchmark::{Benchmark, Speed};
use crate::results::stats::Quotient;
use crate::tournament::DealtSetting;

const MIN_BATCHES: u32 = 6;
/// How many batches there are if the subjects start at once.
const USUAL_BATCHES: u32 = 60;
const MAX_BATCH_TIME: Duration = Duration::from_secs(2);
/// The relative standard error of what stays the same in all batches, such as where a program's
/// files lie in memory.
const SHARED_ERROR: f64 = 0.002;
/// A program is cold while it takes this many times as long as it does in the end.
const COLD_RATIO: f64 = 1.2;
/// With fewer moves than this, a change of speed may just be one of positions.
const ENOUGH_MOVES: u64 = 200;

/// A benchmark, and what was noticed while it was taken.
pub struct Measurement {
    pub benchmark: Benchmark,
    /// The programs that were still getting faster at the end of the longest warm-up.
    pub still_warming: Vec<String>,
}

/// Times the subjects for about `time`, or longer if six batches need that. `progress` is told what
/// share is done.
pub fn measure<G: Game>(
    subjects: &[Subject<G>],
    DealtSetting { setting, deals }: DealtSetting<G>,
    time: Duration,
    mut progress: impl FnMut(f64),
) -> Result<Measurement> {
    let conditions = Conditions { deals, seed: setting.seed, adjudicate: false, luck_from: None };
    let mut rounds = Rounds::new(Suite::new(conditions), subjects.len());
    let clock = Instant::now();
    let (warm_up, still_warming) = find_warm_up(subjects, &mut rounds, time)?;

    let mut batches = Vec::new();
    loop {
        let starting = Instant::now();
        let mut runners = rounds.start(subjects)?;
        rounds.play_for(warm_up, &mut runners)?;
        // Subjects that are slow to start get fewer and longer batches.
        let length = (starting.elapsed() / 3).clamp(time / USUAL_BATCHES, time / (2 * MIN_BATCHES));
        batches.push(rounds.play_for(length.min(MAX_BATCH_TIME), &mut runners)?);

        let share_of_batches = batches.len() as f64 / f64::from(MIN_BATCHES);
        let done = clock.elapsed().div_duration_f64(time).min(share_of_batches);
        if done >= 1.0 {
            break;
        }
        progress(done);
    }

    let speed = |index| speed_of(index, subjects, &batches, &rounds);
    let speeds = (0..subjects.len()).map(speed).collect::<Result<_>>()?;
    let benchmark = Benchmark { setting, speeds, has_repeats: rounds.suite.has_repeats };
    Ok(Measurement { benchmark, still_warming })
}

/// Watches fresh programs get faster, as those with a just-in-time compiler do. Returns how long
/// that goes on, and the names of any for which it had not ended.
fn find_warm_up<G: Game>(
    subjects: &[Subject<G>],
    rounds: &mut Rounds<G>,
    time: Duration,
) -> Result<(Duration, Vec<String>)> {
    let least = (time / (10 * USUAL_BATCHES)).min(MAX_BATCH_TIME / 10);
    if !subjects.iter().any(Subject::is_program) {
        return Ok((least, Vec::new()));
    }
    let mut runners = rounds.start(subjects)?;
    // Each stretch is as long as all before it, and is listed with the time at its end.
    let mut stretches: Vec<(Duration, Vec<Work>)> = Vec::new();
    let clock = Instant::now();
    loop {
        let latest = rounds.play_for(clock.elapsed().max(least), &mut runners)?;
        let was_cold = |earlier: &[Work], index: usize| {
            let [earlier, latest] = [earlier[index], latest[index]];
            let each = |work: Work| work.nanoseconds / work.items as f64;
            subjects[index].is_program()
                && latest.items >= ENOUGH_MOVES
                && each(earlier) > COLD_RATIO * each(latest)
        };
        let cold_in = |earlier: &[Work]| -> Vec<String> {
            let cold = (0..subjects.len()).filter(|&index| was_cold(earlier, index));
            cold.map(|index| subjects[index].name.clone()).collect()
        };
        let warming = stretches.last().map(|(_, work)| cold_in(work)).unwrap_or_default();
        let longest = if warming.is_empty() { time / 12 } else { time / 2 };
        if clock.elapsed() >= longest.min(5 * MAX_BATCH_TIME) {
            let last_cold = stretches.iter().rfind(|(_, work)| !cold_in(work).is_empty());
            return Ok((last_cold.map_or(least, |(end, _)| *end), warming));
        }
        stretches.push((clock.elapsed(), latest));
    }
}

/// The figures of one subject. Each batch has every subject's work.
fn speed_of<G: Game>(
    index: usize,
    subjects: &[Subject<G>],
    batches: &[Vec<Work>],
    rounds: &Rounds<G>,
) -> Result<Speed> {
    let (subject, last) = (&subjects[index], subjects.len() - 1);
    let time_over = |divisor: &dyn Fn(&[Work]) -> f64| {
        let sample = |batch: &Vec<Work>| [batch[index].nanoseconds, divisor(batch)];
        Quotient::of(&Vec::from_iter(batches.iter().map(sample)), SHARED_ERROR)
    };
    let nanoseconds = time_over(&|batch| batch[index].items as f64);
    ensure!(
        nanoseconds.value > 0.0 && nanoseconds.interval.end().is_finite(),
        "{} did too little to be timed\ngive it more --time, or larger deals",
        subject.name
    );
    let ratio = if index == last {
        Quotient::exactly(1.0)
    } else {
        time_over(&|batch| batch[last].nanoseconds)
    };
    let Rounds { decisive, kept_won, .. } = rounds;
    Ok(Speed {
        subject: subject.name.clone(),
        items: batches.iter().map(|batch| batch[index].items).sum(),
        nanoseconds,
        ratio: subject.is_player().then_some(ratio),
        accuracy: (*decisive > 0).then(|| kept_won[index] as f64 / *decisive as f64),
        decisive: *decisive,
        is_by_clock: subject.is_by_clock(),
    })
}
