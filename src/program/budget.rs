//! A program's allowance of CPU time.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Program;
use crate::platform::COUNTS_CPU_TIME;

/// A program that sleeps, or leaves its work to a child, is cut off by the clock at this many times
/// its budget.
const CLOCK_FACTOR: u32 = if COUNTS_CPU_TIME { 10 } else { 1 };

/// Counts the time that a program's processes use from now on.
pub struct Budget<'a> {
    pub limit: Duration,
    program: &'a Program,
    used_before: Duration,
    clock: Instant,
}

impl<'a> Budget<'a> {
    /// Starts to count.
    pub fn of(program: &'a Program, limit: Duration) -> Self {
        Self { limit, program, used_before: used_by(program), clock: Instant::now() }
    }

    /// Whether it has run out.
    pub fn is_spent(&self) -> bool {
        used_by(self.program) - self.used_before >= self.limit
            || self.clock.elapsed() >= self.limit.saturating_mul(CLOCK_FACTOR)
    }
}

fn used_by(program: &Program) -> Duration {
    Duration::from_micros(program.cpu_micros.load(Relaxed))
}
