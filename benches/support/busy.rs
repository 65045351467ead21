//! A machine that has other work to do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Does `work` while this many threads spin.
pub fn beside_busy_threads<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    /// Stops the threads even if the work panics.
    struct Stopper<'a>(&'a AtomicBool);

    impl Drop for Stopper<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let _stopper = Stopper(&is_done);
        for _ in 0..threads {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        work()
    })
}
