//! Waiting for what can only be asked about.

use std::thread::sleep;
use std::time::{Duration, Instant};

/// The first answer that `ask` gives within `timeout`. It asks at least once.
pub fn poll<T>(timeout: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let clock = Instant::now();
    loop {
        match ask() {
            None if clock.elapsed() < timeout => sleep(Duration::from_millis(1)),
            answer => return answer,
        }
    }
}
