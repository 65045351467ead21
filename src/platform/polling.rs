//! Waits for a condition that can only be checked by polling.

use std::thread::sleep;
use std::time::{Duration, Instant};

/// Calls `ask` every millisecond until it returns `Some`, or until `timeout` has passed. It is
/// always called at least once.
pub fn poll<T>(timeout: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let clock = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return Some(answer);
        }
        if clock.elapsed() >= timeout {
            return None;
        }
        sleep(Duration::from_millis(1));
    }
}
