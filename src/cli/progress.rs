//! The progress bar, which appears on a terminal once a job has run for a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// How long a job runs before its bar appears.
const DELAY: Duration = Duration::from_millis(400);

/// A bar, and an estimate of the time left.
pub struct Bar {
    bar: ProgressBar,
    /// When to show the bar. It is `None` once the bar is shown, and with `--quiet`.
    show_at: Option<Instant>,
    /// The time of the first update with any steps done, and how many were done. Speed is measured
    /// from here, so that start-up time is left out.
    first_progress: Option<(Instant, u64)>,
}

impl Bar {
    /// Creates a bar, which stays hidden at first, and for good if `quiet` is set.
    pub fn new(quiet: bool) -> Self {
        let style =
            ProgressStyle::with_template("{bar:20.cyan} {percent:>3}%  {eta} left  {wide_msg}");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        let show_at = if quiet { None } else { Some(Instant::now() + DELAY) };
        Self { bar, show_at, first_progress: None }
    }

    /// Sets the steps done and planned, and the text beside the bar.
    pub fn update(&mut self, done: u64, total: u64, message: String) {
        if self.show_at.is_some_and(|time| Instant::now() >= time) {
            self.show_at = None;
            // This target stays hidden unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if done > 0 {
            self.first_progress.get_or_insert((Instant::now(), done));
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.set_message(message);
    }

    /// Estimates how long the rest will take, once progress has been measured for two seconds.
    pub fn time_left(&self) -> Option<Duration> {
        let (since, done_at_first) = self.first_progress?;
        let elapsed = since.elapsed();
        if elapsed < Duration::from_secs(2) {
            return None;
        }

        let done = self.bar.position();
        let remaining = self.bar.length()? - done;
        // Steps arrive in batches, and the second batch may not have come yet. Counting at least as
        // many steps as the first batch had avoids a division by zero.
        let done_since = (done - done_at_first).max(done_at_first);
        let ratio = remaining as f64 / done_since as f64;
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * ratio).ok()
    }

    /// Hides the bar while `print` writes to the terminal, and then redraws it below.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
