//! Option values, as people type them.

use std::time::Duration;

use crate::Parameter;
use crate::numbers::{MAX_GAMES, MAX_JOBS, MAX_TIME, unambiguous};
pub use crate::numbers::{density, games, sizes, whole_number};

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
    Some(time(text)?).filter(|time| !time.is_zero()).ok_or("expected a time above zero".into())
}

/// Reads `NAME=LOW..HIGH`.
pub fn parameter(text: &str) -> Result<Parameter, String> {
    let parts =
        text.split_once('=').and_then(|(name, range)| Some((name.trim(), range.split_once("..")?)));
    match parts.map(|(name, (low, high))| (name, low.trim().parse(), high.trim().parse())) {
        Some((name, Ok(low), Ok(high))) if !name.is_empty() => {
            Ok(Parameter::real(name, low..=high))
        }
        _ => Err("expected a name and a range, such as weight=0..2.5".into()),
    }
}
