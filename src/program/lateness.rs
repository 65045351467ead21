//! Finds out what becomes of a reply that was not in time, so that the advice fits the cause.

use std::io;
use std::time::{Duration, Instant};

use super::TimeLimits;
use super::process::{Process, Received};
use crate::strategies::Cancel;
use crate::text::time_in_words;

/// How long a late reply is waited for, besides twice the time for a move.
const PATIENCE: Duration = Duration::from_secs(3);

/// What became of a reply that was not in time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lateness {
    /// It came this long after the limit.
    Slow(Duration),
    /// It came this long after the limit, and the same request was then answered quickly.
    OneOff(Duration),
    /// It was a process's first reply, and came this long after the limit.
    SlowStart(Duration),
    /// It did not come.
    Endless,
}

impl Lateness {
    /// Goes on waiting for the reply to `request`, whose time has just run out.
    pub(super) fn observe(
        process: &mut Process,
        request: &str,
        limits: TimeLimits,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        let arrives = |process: &mut Process, limit| {
            let limits = TimeLimits { per_move: limit, to_start: Duration::ZERO };
            let received = process.receive(limits, Duration::ZERO, cancel)?;
            io::Result::Ok(matches!(received, Received::Reply(_)))
        };
        let (was_starting, clock) = (!process.has_replied(), Instant::now());
        if !arrives(process, PATIENCE + 2 * limits.per_move)? {
            return Ok(Self::Endless);
        }
        let delay = clock.elapsed();
        if was_starting {
            return Ok(Self::SlowStart(delay));
        }
        process.send(request.as_bytes());
        let is_quick_now = arrives(process, limits.per_move / 4)?;
        Ok(if is_quick_now { Self::OneOff(delay) } else { Self::Slow(delay) })
    }

    /// How late the reply was, and what to do about it. Returns `None` if it never came.
    pub fn advice(self) -> Option<String> {
        let (delay, advice) = match self {
            Self::Slow(delay) => (delay, "make it quicker, or give it a longer --move-time"),
            Self::OneOff(delay) => (
                delay,
                "asked again, it was quick: what it loads once should be loaded at import or \
                 start-up, which has --start-time",
            ),
            Self::SlowStart(delay) => {
                (delay, "that includes starting up, and --start-time gives more time for that")
            }
            Self::Endless => return None,
        };
        Some(format!("its reply came {} late\n{advice}", time_in_words(delay)))
    }
}
