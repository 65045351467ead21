//! Plays many matchups on many threads. The results do not depend on the number of threads or on
//! their timing.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::queue::{Place, Queue};
use super::supervision::{STACK_BYTES, TIME_TO_STOP, Workers};
use super::worker::Worker;
use super::{AnyMatchup, Driver, LogEncoder};
use crate::game::catch_unsolvable;
use crate::results::stats::Role;
use crate::strategies::Cancel;
use crate::strategies::Halt;

/// A claim of this many pairs is not worth splitting.
const SMALL_CLAIM: u64 = 64;

/// The pairs of a matchup that are yet to be played.
pub struct Task {
    pub matchup: Arc<dyn AnyMatchup>,
    pub pairs: Range<u64>,
    /// The pair at which the opening trial ends. Batches are cut there, because a player that has
    /// made no legal move by then is withdrawn.
    pub trial_end: u64,
    /// The number of pairs between two looks of a sequential test. Batches are cut at each
    /// multiple.
    pub period: Option<u64>,
    /// The fewest pairs that a worker claims at once. A high value avoids starting the players on
    /// several threads for only a few games each.
    pub least_claim: u64,
    /// A log encoder for each row of the results, or none if there is no log.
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
            let end = pairs.end.min(self.next_cut(pairs.start));
            let batch = play_or_halt(&mut *driver, pairs.start..end);
            let start = Place { matchup: index, pair: pairs.start };
            let is_halted = batch.is_halted();
            pairs.start += batch.tally.pairs;

            let is_wanted = queue.submit(start, batch);
            if !is_wanted || is_halted {
                break;
            }
        }
        driver.is_pipelining()
    }

    /// The pair before which a batch that begins at `start` must end.
    fn next_cut(&self, start: u64) -> u64 {
        if start < self.trial_end {
            return self.trial_end;
        }
        match self.period {
            Some(period) => (start + 1).next_multiple_of(period),
            None => u64::MAX,
        }
    }
}

/// Plays some pairs. If the game's own code panics, or a position cannot be solved, the batch
/// holds a halt that stops the run.
fn play_or_halt(driver: &mut dyn Driver, pairs: Range<u64>) -> Batch {
    let play = || catch_unsolvable(|| driver.play(pairs));
    let reason = match panic::catch_unwind(AssertUnwindSafe(play)) {
        Ok(Ok(batch)) => return batch,
        Ok(Err(unsolvable)) => unsolvable.0,
        Err(_) => "the game's own code panicked".into(),
    };
    Batch { halt: Some((Role::Player, Halt::Stop(reason))), ..Batch::default() }
}

/// A pool of workers that play tasks. The caller's thread plays nothing, so it is always free to
/// stop the run.
pub struct Scheduler {
    queue: Arc<Queue>,
    cancel: Cancel,
    /// A channel that carries no messages. It disconnects when the last worker has ended.
    workers: mpsc::Receiver<()>,
}

impl Scheduler {
    /// Starts `jobs` workers on the tasks, in order.
    pub fn start(tasks: Vec<Task>, jobs: usize) -> anyhow::Result<Self> {
        let queue = Arc::new(Queue::new(tasks.iter().map(|task| task.pairs.clone()).collect()));
        let cancel = Cancel::default();
        let (alive, workers) = mpsc::channel();
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build()?;
        // The closure owns `alive`, which is dropped once every worker has returned.
        let shared = (tasks, Arc::clone(&queue), cancel.clone(), alive);
        pool.spawn_broadcast(move |_| {
            let (tasks, queue, cancel, _alive) = &shared;
            work(tasks, queue, Worker::new(cancel.clone()), jobs as u64);
        });
        Ok(Self { queue, cancel, workers })
    }

    /// Discards the rest of the task with this index, and of any earlier task.
    pub fn end_task(&self, index: usize) {
        self.queue.skip_to(index + 1);
    }
}

impl Workers for Scheduler {
    /// The next batch in order, with the index of its task.
    type Output = (usize, Batch);

    fn is_finished(&self) -> bool {
        self.queue.current().is_none()
    }

    fn next(&self, timeout: Duration) -> Option<Self::Output> {
        self.queue.take(timeout)
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.queue.skip_to(usize::MAX);
        self.cancel.set();
        let _ = self.workers.recv_timeout(TIME_TO_STOP);
    }
}

/// The loop of one of `workers` threads, which claims and plays pairs until none are left.
fn work(tasks: &[Task], queue: &Queue, mut worker: Worker, workers: u64) {
    let mut pace = Pace { matchup: 0, pairs: 1 };
    loop {
        let claim_size = |matchup: usize, pairs_left: u64| {
            // Claims shrink towards the end of a matchup, so that the workers finish together.
            let fair_share = (pairs_left / workers).max(SMALL_CLAIM);
            pace.pairs_for(matchup).min(fair_share).max(tasks[matchup].least_claim)
        };
        let Some((matchup, pairs)) = queue.claim(claim_size) else { return };

        let claimed = pairs.end - pairs.start;
        let started = Instant::now();
        let is_pipelining = tasks[matchup].play(matchup, pairs, &mut worker, queue);
        pace = Pace::after(matchup, claimed, started.elapsed(), is_pipelining);
    }
}

/// How many pairs a worker claims at once. A pair can take nanoseconds or minutes, so the number is
/// adjusted after each claim, towards a target time.
struct Pace {
    matchup: usize,
    pairs: u64,
}

impl Pace {
    /// How long a claim should take.
    const TARGET: Duration = Duration::from_millis(10);
    /// The target for a pipelined program. Such a claim takes as many round trips as its longest
    /// game has moves, however many pairs it has, so large claims are much cheaper.
    const PIPELINED_TARGET: Duration = Duration::from_millis(800);

    /// The pace after a claim of `pairs` pairs that lasted for `took`.
    fn after(matchup: usize, pairs: u64, took: Duration, is_pipelining: bool) -> Self {
        let (target, max_growth) =
            if is_pipelining { (Self::PIPELINED_TARGET, 16.0) } else { (Self::TARGET, 4.0) };
        let growth = target.div_duration_f64(took).min(max_growth);
        Self { matchup, pairs: ((pairs as f64 * growth) as u64).max(1) }
    }

    /// The size of the next claim. A new matchup begins with one pair, as its speed is unknown.
    fn pairs_for(&self, matchup: usize) -> u64 {
        if matchup == self.matchup { self.pairs } else { 1 }
    }
}
