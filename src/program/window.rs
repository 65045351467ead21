//! How many requests a program gets at once.

use std::time::Duration;

/// The most bytes of requests that are out at once, which also bounds the open games' memory.
pub const MAX_WINDOW_BYTES: usize = 256 << 10;
const MAX_REQUESTS: usize = 2_048;
/// The expected work of a window stays under this, and under a twentieth of the time for a move.
const MAX_WORK: Duration = Duration::from_millis(40);

/// Grows while a program answers quickly and in order. It starts at 1.
pub struct Window {
    size: usize,
    /// What a request took in the quickest round. A small round, or one that we slept through,
    /// overstates that.
    quickest: Option<Duration>,
}

impl Default for Window {
    fn default() -> Self {
        Self { size: 1, quickest: None }
    }
}

impl Window {
    /// The number of requests.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How long this many requests are sure to take, going by the quickest round.
    pub fn least_time_for(&self, requests: usize) -> Duration {
        (self.quickest.unwrap_or_default() * requests as u32).min(MAX_WORK) * 3 / 4
    }

    /// Learns from a round of `requests`, all answered with their seeds.
    pub fn after_round(
        &mut self,
        requests: usize,
        bytes: usize,
        took: Duration,
        move_time: Duration,
    ) {
        let per_request = took / requests as u32;
        self.quickest =
            Some(self.quickest.map_or(per_request, |quickest| quickest.min(per_request)));
        let in_time = MAX_WORK.min(move_time / 20).div_duration_f64(per_request) as usize;
        let in_room = MAX_WINDOW_BYTES * requests / bytes;
        self.size = in_time.min(in_room).min(self.size.max(2 * requests)).clamp(1, MAX_REQUESTS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_round_does_not_make_us_sleep_through_the_next() {
        let (mut window, move_time) = (Window::default(), Duration::from_secs(1));
        window.after_round(100, 10_000, Duration::from_millis(1), move_time);
        window.after_round(1, 100, Duration::from_millis(1), move_time);
        assert!((1..1_000).contains(&window.least_time_for(100).as_micros()));
    }
}
