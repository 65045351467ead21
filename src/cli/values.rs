//! Option values, as people type them.

use std::time::Duration;

use crate::Parameter;
use crate::text::numbers::{MAX_GAMES, MAX_JOBS, MAX_TIME, unambiguous};
pub use crate::text::numbers::{games, sizes, whole_number};
pub use crate::tournament::read_density as density;

/// Reads the number of a game in a run.
pub fn game_number(text: &str) -> Result<u64, String> {
    let number = whole_number(unambiguous(text)?).ok().filter(|&number| number < MAX_GAMES);
    number.ok_or("expected a whole number from 0, and below 10^12".into())
}

/// Reads a number of threads.
pub fn jobs(text: &str) -> Result<usize, String> {
    let jobs = text.parse().ok().filter(|jobs| (1..=MAX_JOBS).contains(jobs));
    jobs.ok_or("expected a number of threads from 1 to 1024".into())
}

/// Reads `500ms` or `2s`. A bare number counts seconds.
pub fn time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    let time = time.filter(|time| *time <= MAX_TIME);
    time.ok_or("expected a time of up to a day, such as 500ms or 2s".into())
}

/// Reads a [`time`] above zero.
pub fn positive_time(text: &str) -> Result<Duration, String> {
    let time = time(text)?;
    if time.is_zero() {
        return Err("expected a time above zero".into());
    }
    Ok(time)
}

/// Reads a lead in points of win rate, such as `-0.5%`. Zero needs no percent sign.
pub fn lead(text: &str) -> Result<f64, String> {
    let points = text.trim().trim_end_matches('%').trim().parse::<f64>().ok();
    let is_clear = |&points: &f64| points.abs() <= 100.0 && (text.contains('%') || points == 0.0);
    points
        .filter(is_clear)
        .ok_or("expected points of win rate with a %, such as -0.5% or 0%".into())
}

/// Reads a ratio above zero.
pub fn ratio(text: &str) -> Result<f64, String> {
    let ratio = text.trim().parse().ok().filter(|ratio: &f64| *ratio > 0.0 && ratio.is_finite());
    ratio.ok_or("expected a ratio above 0, such as 1.05 for at most 5% slower".into())
}

/// Reads `NAME=LOW..HIGH`, or `NAME=ONE,OTHER`.
pub fn parameter(text: &str) -> Result<Parameter, String> {
    let expected =
        "expected a name and a range, such as weight=0..2.5, or choices, such as mode=slow,fast";
    parse_parameter(text).ok_or(expected.into())
}

fn parse_parameter(text: &str) -> Option<Parameter> {
    let (name, range) = text.split_once('=')?;
    let name = name.trim();
    if name.is_empty() {
        return None;
    }
    // With `..` in it, a comma is more likely a decimal mark than a list of choices.
    if range.contains(',') && !range.contains("..") {
        return Some(Parameter::choice(name, range.split(',').map(str::trim)));
    }
    let (low, high) = range.split_once("..")?;
    let low = low.trim().parse().ok()?;
    let high = high.trim().parse().ok()?;
    Some(Parameter::real(name, low..=high))
}
