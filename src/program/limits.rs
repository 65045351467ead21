//! How long a program may take.

use std::time::Duration;

/// How long a program may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// The time limit for each reply.
    pub per_move: Duration,
    /// The extra time that a process gets for its first reply.
    pub to_start: Duration,
}

impl TimeLimits {
    /// The limits that hold unless options set others.
    pub const DEFAULT: Self =
        Self { per_move: Duration::from_secs(1), to_start: Duration::from_secs(10) };

    /// The time limit for a process's first reply.
    pub fn for_first_reply(self) -> Duration {
        self.per_move + self.to_start
    }
}

impl Default for TimeLimits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
