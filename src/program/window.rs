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
    /// What a request took in the last round.
    per_request: Duration,
}

impl Default for Window {
    fn default() -> Self {
        Self { size: 1, per_request: Duration::ZERO }
    }
}

impl Window {
    /// The number of requests.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How long this many requests are sure to take, going by the last round.
    pub fn least_time_for(&self, requests: usize) -> Duration {
        (self.per_request * requests as u32).min(MAX_WORK) * 3 / 4
    }

    /// Learns from a round of `requests`, all answered with their seeds.
    pub fn after_round(
        &mut self,
        requests: usize,
        bytes: usize,
        took: Duration,
        move_time: Duration,
    ) {
        self.per_request = took / requests as u32;
        let in_time = MAX_WORK.min(move_time / 20).div_duration_f64(self.per_request) as usize;
        let in_room = MAX_WINDOW_BYTES * requests / bytes;
        self.size = in_time.min(in_room).min(self.size.max(2 * requests)).clamp(1, MAX_REQUESTS);
    }
}
