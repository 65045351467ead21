//! Many matchups on many threads, with results that depend on neither.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::matchup::Worker;
use super::queue::{Place, Queue};
use super::{AnyMatchup, LogEncoder};
use crate::cancel::Cancel;
use crate::failure::Halt;
use crate::stats::Role;

/// The pairs of a matchup that are yet to be played.
pub struct Task {
    pub matchup: Arc<dyn AnyMatchup>,
    pub pairs: Range<u64>,
    /// No batch reaches across this pair, since a player may be withdrawn there.
    pub trial_end: u64,
    /// Nor across a multiple of this, where a sequential test looks at the games.
    pub period: Option<u64>,
    pub encoder: Option<LogEncoder>,
}

impl Task {
    fn play(&self, pairs: Range<u64>, worker: &mut Worker) -> Batch {
        let next_test =
            self.period.map_or(u64::MAX, |period| (pairs.start + 1).next_multiple_of(period));
        let limit = if pairs.start < self.trial_end { self.trial_end } else { next_test };
        let pairs = pairs.start..pairs.end.min(limit);
        let play = || self.matchup.play(pairs, worker, self.encoder.as_ref());
        panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
            let halt = Halt::Stop("the game's own code panicked".into());
            Batch { halt: Some((Role::Player, halt)), ..Batch::default() }
        })
    }
}

/// Tasks being played. The caller's thread plays nothing, so it is always free to stop.
pub struct Scheduler {
    queue: Arc<Queue>,
    cancel: Cancel,
    /// Disconnects when the last worker has ended.
    workers: mpsc::Receiver<()>,
}

impl Scheduler {
    /// Starts `jobs` workers on the tasks, in order.
    pub fn start(tasks: Vec<Task>, jobs: usize) -> anyhow::Result<Self> {
        let queue = Arc::new(Queue::new(tasks.iter().map(|task| task.pairs.clone()).collect()));
        let (cancel, (alive, workers)) = (Cancel::default(), mpsc::channel());
        // Strategies that search recursively need more than a thread's usual 2 MiB of stack.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(16 << 20).build()?;
        let shared = (tasks, Arc::clone(&queue), cancel.clone(), alive);
        pool.spawn_broadcast(move |_| {
            let (tasks, queue, cancel, _alive) = &shared;
            work(tasks, queue, Worker::new(cancel.clone()));
        });
        Ok(Self { queue, cancel, workers })
    }

    /// Whether every batch has been taken.
    pub fn is_finished(&self) -> bool {
        self.queue.current().is_none()
    }

    /// The next batch in order, with the index of its task, if it arrives within `timeout`.
    pub fn next_batch(&self, timeout: Duration) -> Option<(usize, Batch)> {
        self.queue.take(timeout)
    }

    /// Gives up the rest of a task.
    pub fn end_task(&self, index: usize) {
        self.queue.skip_to(index + 1);
    }
}

impl Drop for Scheduler {
    /// Gives the workers a moment to stop their child processes, but waits for no long search.
    fn drop(&mut self) {
        self.queue.skip_to(usize::MAX);
        self.cancel.set();
        let _ = self.workers.recv_timeout(Duration::from_millis(400));
    }
}

fn work(tasks: &[Task], queue: &Queue, mut worker: Worker) {
    let mut pace = Pace { matchup: 0, pairs: 1 };
    while let Some((matchup, mut pairs)) = queue.claim(|matchup| pace.pairs_for(matchup)) {
        let (claimed, clock) = (pairs.end - pairs.start, Instant::now());
        while !pairs.is_empty() {
            let batch = tasks[matchup].play(pairs.clone(), &mut worker);
            let (start, halted) = (Place { matchup, pair: pairs.start }, batch.halt.is_some());
            pairs.start += batch.tally.pairs;
            if !queue.submit(start, batch) || halted {
                break;
            }
        }
        pace = Pace::after(matchup, claimed, clock.elapsed());
    }
}

/// How many pairs a worker claims at once: a pair takes from nanoseconds to minutes.
struct Pace {
    matchup: usize,
    pairs: u64,
}

impl Pace {
    const TARGET: Duration = Duration::from_millis(10);

    fn after(matchup: usize, pairs: u64, took: Duration) -> Self {
        let growth = Self::TARGET.div_duration_f64(took).min(4.0);
        Self { matchup, pairs: ((pairs as f64 * growth) as u64).max(1) }
    }

    fn pairs_for(&self, matchup: usize) -> u64 {
        if matchup == self.matchup { self.pairs } else { 1 }
    }
}
