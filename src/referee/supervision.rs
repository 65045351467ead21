//! The one loop in which a thread that plays nothing waits for others, and can stop them.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::platform::interrupt::interrupted;
use crate::strategies::Cancel;

/// The longest time between two reports of progress.
pub const TICK: Duration = Duration::from_millis(50);
/// The stack of a thread that plays. A recursive search needs more than the usual 2 MiB.
pub const STACK_BYTES: usize = 16 << 20;
/// How long cancelled threads get to end their child processes. No long search is waited for.
pub(super) const TIME_TO_STOP: Duration = Duration::from_millis(400);

/// Does `work` on a thread with the stack of one that plays, and waits for it.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// Threads that hand in results. Dropping them cancels their work.
pub trait Workers {
    type Output;

    /// Whether every result has been taken.
    fn is_finished(&self) -> bool;

    /// The next result, if it arrives within `timeout`.
    fn next(&self, timeout: Duration) -> Option<Self::Output>;

    /// Calls `step` with each result, and with `None` after a [`TICK`] without one, until all are in.
    /// It breaks if `step` does, or on an interrupt.
    fn supervise(
        &self,
        mut step: impl FnMut(Option<Self::Output>) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        while !self.is_finished() {
            let result = self.next(TICK);
            // A result that arrives after an interrupt is dropped. The signal may have killed a
            // player, which would look like a forfeit.
            if interrupted() || step(result)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Workers for jobs that do not depend on each other. The jobs begin in order.
pub struct Pool<T> {
    threads: ThreadPool,
    cancel: Cancel,
    sender: mpsc::Sender<thread::Result<T>>,
    receiver: mpsc::Receiver<thread::Result<T>>,
    unfinished: Cell<usize>,
}

impl<T: Send + 'static> Pool<T> {
    /// Starts this many threads, which last as long as the pool.
    pub fn new(threads: usize) -> Result<Self> {
        let threads =
            ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        let (sender, receiver) = mpsc::channel();
        Ok(Self { threads, cancel: Cancel::default(), sender, receiver, unfinished: Cell::new(0) })
    }

    /// Adds a job, which should end soon once the flag that it is given is set.
    pub fn add(&self, job: impl FnOnce(&Cancel) -> T + Send + 'static) {
        let (sender, cancel) = (self.sender.clone(), self.cancel.clone());
        self.unfinished.update(|count| count + 1);
        self.threads.spawn_fifo(move || {
            // Nobody listens after a cancellation.
            let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| job(&cancel))));
        });
    }
}

impl<T> Workers for Pool<T> {
    type Output = T;

    fn is_finished(&self) -> bool {
        self.unfinished.get() == 0
    }

    fn next(&self, timeout: Duration) -> Option<T> {
        let result = self.receiver.recv_timeout(timeout).ok()?;
        self.unfinished.update(|count| count - 1);
        Some(result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        self.cancel.set();
        let deadline = Instant::now() + TIME_TO_STOP;
        for _ in 0..self.unfinished.get() {
            let _ = self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        }
    }
}
