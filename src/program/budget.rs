//! A program's allowance of CPU time.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Program;
use crate::platform::COUNTS_CPU_TIME;

/// The wall-clock limit, as a multiple of the CPU budget. It stops a program that sleeps or leaves
/// its work to a child, since neither uses CPU time that we can see.
const CLOCK_FACTOR: u32 = if COUNTS_CPU_TIME { 10 } else { 1 };

/// A limit on the CPU time that a program's processes use after the budget is created.
pub struct Budget<'a> {
    /// The CPU time that is allowed.
    pub limit: Duration,
    program: &'a Program,
    used_before: Duration,
    deadline: Instant,
}

impl<'a> Budget<'a> {
    /// Starts counting the program's CPU time against `limit`.
    pub fn of(program: &'a Program, limit: Duration) -> Self {
        let deadline = Instant::now() + limit.saturating_mul(CLOCK_FACTOR);
        Self { limit, program, used_before: used_by(program), deadline }
    }

    /// Also ends the budget at `deadline`, if there is one.
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline: deadline.map_or(self.deadline, |end| end.min(self.deadline)), ..self }
    }

    /// Whether the program has reached the CPU limit or the wall-clock limit.
    pub fn is_spent(&self) -> bool {
        used_by(self.program) - self.used_before >= self.limit || Instant::now() >= self.deadline
    }
}

fn used_by(program: &Program) -> Duration {
    Duration::from_micros(program.observed.cpu_micros.load(Relaxed))
}
