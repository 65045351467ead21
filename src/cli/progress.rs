//! The progress bar, which appears on a terminal once a job has run for a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

/// A bar, and an estimate of the time left.
pub struct Bar {
    bar: ProgressBar,
    /// When to show the bar, unless it is shown or unwanted.
    due: Option<Instant>,
    /// When something was first seen done, and how much. Start-up times lie before it.
    under_way: Option<(Instant, u64)>,
}

impl Bar {
    /// Shows nothing yet.
    pub fn new(quiet: bool) -> Self {
        let style =
            ProgressStyle::with_template("{bar:20.cyan} {percent:>3}%  {eta} left  {wide_msg}");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: (!quiet).then(|| Instant::now() + DELAY), under_way: None }
    }

    /// Sets the steps done and planned, and the text beside the bar.
    pub fn update(&mut self, done: u64, total: u64, message: String) {
        if self.due.take_if(|due| Instant::now() >= *due).is_some() {
            // This target stays hidden unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if done > 0 {
            self.under_way.get_or_insert((Instant::now(), done));
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.set_message(message);
    }

    /// How long the rest will take, once there is enough to go by.
    pub fn time_left(&self) -> Option<Duration> {
        let (since, done_then) =
            self.under_way.filter(|(since, _)| since.elapsed().as_secs() >= 2)?;
        let (done, total) = (self.bar.position(), self.bar.length()?);
        let times_as_much = (total - done) as f64 / (done - done_then).max(done_then) as f64;
        Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * times_as_much).ok()
    }

    /// Lifts the bar while `print` writes to the terminal.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
