//! Many matchups on many threads, with results that depend on neither.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::queue::{Place, Queue};
use super::worker::Worker;
use super::{AnyMatchup, LogEncoder};
use crate::cancel::Cancel;
use crate::failure::Halt;
use crate::stats::Role;

/// A claim of this many pairs is not worth splitting.
const SMALL_CLAIM: u64 = 64;

/// The pairs of a matchup that are yet to be played.
pub struct Task {
    pub matchup: Arc<dyn AnyMatchup>,
    pub pairs: Range<u64>,
    /// No batch reaches across this pair, since a player may be withdrawn there.
    pub trial_end: u64,
    /// Nor across a multiple of this, where a sequential test looks at the games.
    pub period: Option<u64>,
    /// The fewest pairs that a worker takes, where starting the players costs more than sharing gains.
    pub least_claim: u64,
    /// One for each of its rows, or none without a log.
    pub encoders: Vec<LogEncoder>,
}

impl Task {
    /// Plays the pairs that a worker has claimed, and hands in each batch for as long as it is
    /// wanted. Returns whether many games were open at once.
    fn play(
        &self,
        index: usize,
        mut pairs: Range<u64>,
        worker: &mut Worker,
        queue: &Queue,
    ) -> bool {
        let mut driver = self.matchup.driver(pairs.clone(), worker, &self.encoders);
        while !pairs.is_empty() {
            let next_test =
                self.period.map_or(u64::MAX, |period| (pairs.start + 1).next_multiple_of(period));
            let limit = if pairs.start < self.trial_end { self.trial_end } else { next_test };
            let play = || driver.play(pairs.start..pairs.end.min(limit));
            let batch = panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
                let halt = Halt::Stop("the game's own code panicked".into());
                Batch { halt: Some((Role::Player, halt)), ..Batch::default() }
            });
            let (start, halted) = (Place { matchup: index, pair: pairs.start }, batch.is_halted());
            pairs.start += batch.tally.pairs;
            if !queue.submit(start, batch) || halted {
                break;
            }
        }
        driver.is_pipelining()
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
            work(tasks, queue, Worker::new(cancel.clone()), jobs as u64);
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

fn work(tasks: &[Task], queue: &Queue, mut worker: Worker, workers: u64) {
    let mut pace = Pace { matchup: 0, pairs: 1 };
    // Claims shrink towards the end, so that the workers finish together.
    let wanted = |pace: &Pace, matchup: usize, left: u64| {
        pace.pairs_for(matchup)
            .min((left / workers).max(SMALL_CLAIM))
            .max(tasks[matchup].least_claim)
    };
    while let Some((matchup, pairs)) = queue.claim(|matchup, left| wanted(&pace, matchup, left)) {
        let (claimed, clock) = (pairs.end - pairs.start, Instant::now());
        let is_pipelining = tasks[matchup].play(matchup, pairs, &mut worker, queue);
        pace = Pace::after(matchup, claimed, clock.elapsed(), is_pipelining);
    }
}

/// How many pairs a worker claims at once: a pair takes from nanoseconds to minutes.
struct Pace {
    matchup: usize,
    pairs: u64,
}

impl Pace {
    const TARGET: Duration = Duration::from_millis(10);
    /// A claim takes as many round trips as its longest game has moves, however many pairs it has.
    const PIPELINED_TARGET: Duration = Duration::from_millis(800);

    fn after(matchup: usize, pairs: u64, took: Duration, is_pipelining: bool) -> Self {
        let (target, most) =
            if is_pipelining { (Self::PIPELINED_TARGET, 16.0) } else { (Self::TARGET, 4.0) };
        let growth = target.div_duration_f64(took).min(most);
        Self { matchup, pairs: ((pairs as f64 * growth) as u64).max(1) }
    }

    fn pairs_for(&self, matchup: usize) -> u64 {
        if matchup == self.matchup { self.pairs } else { 1 }
    }
}
