//! How many requests a program gets at once, and how long we sleep while it answers them.

use std::time::Duration;

/// The most bytes of requests that may be unanswered at once. This also bounds the memory of the
/// open games.
pub const MAX_WINDOW_BYTES: usize = 256 << 10;
/// The most requests that may be unanswered at once.
const MAX_REQUESTS: usize = 2_048;
/// The most time that a whole window of requests is expected to take. A twentieth of the time limit
/// for a move applies instead, if that is less.
const MAX_WORK: Duration = Duration::from_millis(40);

/// Some requests that were sent together, and were all answered with their seeds.
pub struct Round {
    pub requests: usize,
    pub bytes: usize,
    /// The time from sending the requests to reading the last reply.
    pub took: Duration,
    /// Whether the last reply was already waiting when we woke, so that `took` is mostly our sleep.
    pub overslept: bool,
}

/// The number of requests to send at once. It starts at 1, and grows while the program answers
/// quickly and in order.
pub struct Window {
    size: usize,
    /// A low estimate of the program's time for a request.
    pace: Option<Duration>,
}

impl Default for Window {
    fn default() -> Self {
        Self { size: 1, pace: None }
    }
}

impl Window {
    /// How many requests to send in the next round.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A low estimate of the time that this many requests will take, for which it is safe to sleep.
    pub fn least_time_for(&self, requests: usize) -> Duration {
        (self.pace.unwrap_or_default() * requests as u32).min(MAX_WORK) * 3 / 4
    }

    /// Updates the pace and the size from a round, whose time must not include the start of a
    /// process. `move_time` is the time limit for a move.
    pub fn learn(&mut self, round: &Round, move_time: Duration) {
        let per_request = round.took / round.requests as u32;
        // The estimate falls quickly and rises slowly. Sleeping too long leaves a core idle, while
        // sleeping too little costs only a few wake-ups.
        self.pace = Some(match self.pace {
            Some(pace) if round.overslept => pace.min(per_request) / 2,
            Some(pace) => per_request.min(pace.mul_f64(1.25)),
            None => per_request / 4,
        });

        let allowed_by_time = MAX_WORK.min(move_time / 20).div_duration_f64(per_request) as usize;
        let allowed_by_bytes = MAX_WINDOW_BYTES * round.requests / round.bytes;
        let doubled = self.size.max(2 * round.requests);
        self.size = allowed_by_time.min(allowed_by_bytes).min(doubled).clamp(1, MAX_REQUESTS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVE_TIME: Duration = Duration::from_secs(1);

    #[test]
    fn a_slow_round_does_not_make_us_sleep_through_the_next() {
        let (mut window, took) = (Window::default(), Duration::from_millis(1));
        window.learn(&Round { requests: 100, bytes: 10_000, took, overslept: false }, MOVE_TIME);
        window.learn(&Round { requests: 1, bytes: 100, took, overslept: false }, MOVE_TIME);
        assert!((1..1_000).contains(&window.least_time_for(100).as_micros()));
    }

    #[test]
    fn our_own_sleep_is_not_taken_for_the_programs_thinking() {
        let (thinking, waking) = (Duration::from_micros(2), Duration::from_micros(200));
        let (mut window, mut busy, mut idle) = (Window::default(), Duration::ZERO, Duration::ZERO);
        for _ in 0..30 {
            let requests = window.size();
            let (work, sleep) =
                (waking + thinking * requests as u32, window.least_time_for(requests));
            busy += work;
            idle += sleep.saturating_sub(work);
            let round = Round {
                requests,
                bytes: 20 * requests,
                took: work.max(sleep),
                overslept: sleep > work,
            };
            window.learn(&round, MOVE_TIME);
        }
        assert_eq!(window.size(), MAX_REQUESTS);
        assert!(idle < busy / 20, "idle for {idle:?}, and busy for {busy:?}");
    }
}
