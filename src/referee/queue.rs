//! Hands pairs out to the workers, and puts their batches back in order, in bounded memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::batch::Batch;

/// The limit for back-pressure: workers pause while the batches that have not been taken yet use
/// more memory than this.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// The position of a pair in the whole run. Places sort in the order of the log.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub matchup: usize,
    pub pair: u64,
}

/// The work queue and the reorder buffer, which the workers share with the main thread.
pub struct Queue {
    /// The pairs to play in each matchup.
    pairs: Vec<Range<u64>>,
    state: Mutex<State>,
    /// Wakes the main thread when the batch that is due arrives.
    arrived: Condvar,
    /// Wakes the paused workers when batches are taken or discarded.
    taken: Condvar,
}

struct State {
    /// The first pair that no worker has claimed.
    unclaimed: Place,
    /// The start of the batch that is to be taken next.
    due: Place,
    /// The batches that were handed in and not yet taken, by their first pair.
    waiting: BTreeMap<Place, Batch>,
    waiting_bytes: usize,
}

impl Queue {
    /// A queue of these pairs, by matchup.
    pub fn new(pairs: Vec<Range<u64>>) -> Self {
        let first = first_place(&pairs, 0);
        let state =
            State { unclaimed: first, due: first, waiting: BTreeMap::new(), waiting_bytes: 0 };
        Self { pairs, state: Mutex::new(state), arrived: Condvar::new(), taken: Condvar::new() }
    }

    /// Gives a worker the next unclaimed pairs, with the index of their matchup, or `None` if all
    /// are claimed. `wanted` gets that index and the number of pairs left in the matchup, and
    /// returns how many to claim.
    pub fn claim(&self, wanted: impl FnOnce(usize, u64) -> u64) -> Option<(usize, Range<u64>)> {
        let mut state = self.lock();
        let start = state.unclaimed;
        let left = self.pairs.get(start.matchup)?.end - start.pair;
        let end = start.pair + wanted(start.matchup, left).min(left);
        state.unclaimed = self.place_after(start, end - start.pair);
        Some((start.matchup, start.pair..end))
    }

    /// Hands in the batch that begins at `start`. Returns whether its matchup is still wanted.
    ///
    /// This blocks while too much is waiting. The batch that is due is never blocked, since nothing
    /// else could be taken without it.
    pub fn submit(&self, start: Place, batch: Batch) -> bool {
        let must_wait =
            |state: &mut State| state.waiting_bytes > MAX_WAITING_BYTES && start > state.due;
        let mut state = self.taken.wait_while(self.lock(), must_wait).expect(UNPOISONED);
        if start < state.due {
            return false;
        }
        state.waiting_bytes += estimated_bytes(&batch);
        state.waiting.insert(start, batch);
        if start == state.due {
            self.arrived.notify_one();
        }
        true
    }

    /// Takes the batch that is due, with its matchup, if it arrives in time.
    pub fn take(&self, timeout: Duration) -> Option<(usize, Batch)> {
        let missing = |state: &mut State| !state.waiting.contains_key(&state.due);
        let (mut state, _) =
            self.arrived.wait_timeout_while(self.lock(), timeout, missing).expect(UNPOISONED);
        let start = state.due;
        let batch = state.waiting.remove(&start)?;
        state.waiting_bytes -= estimated_bytes(&batch);
        state.due = self.place_after(start, batch.tally.pairs);
        self.taken.notify_all();
        Some((start.matchup, batch))
    }

    /// Discards the unplayed pairs and the waiting batches of all matchups before `matchup`.
    pub fn skip_to(&self, matchup: usize) {
        let mut state = self.lock();
        let due = state.due.max(first_place(&self.pairs, matchup));
        state.due = due;
        state.unclaimed = state.unclaimed.max(due);
        state.waiting.retain(|start, _| *start >= due);
        state.waiting_bytes = state.waiting.values().map(estimated_bytes).sum();
        self.taken.notify_all();
    }

    /// The matchup whose batches are being taken, unless all are over.
    pub fn current(&self) -> Option<usize> {
        let matchup = self.lock().due.matchup;
        if matchup < self.pairs.len() { Some(matchup) } else { None }
    }

    /// The place that follows a run of `pairs` pairs from `start`. It may be in a later matchup.
    fn place_after(&self, start: Place, pairs: u64) -> Place {
        let pair = start.pair + pairs;
        if pair < self.pairs[start.matchup].end {
            Place { matchup: start.matchup, pair }
        } else {
            first_place(&self.pairs, start.matchup + 1)
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }
}

/// Why the lock cannot be poisoned.
const UNPOISONED: &str = "no game is played under the lock";

/// The first pair to play from `matchup` on, or a place beyond all matchups.
fn first_place(pairs: &[Range<u64>], matchup: usize) -> Place {
    for (index, range) in pairs.iter().enumerate().skip(matchup) {
        if !range.is_empty() {
            return Place { matchup: index, pair: range.start };
        }
    }
    Place { matchup: pairs.len(), pair: 0 }
}

/// Roughly how much memory a waiting batch uses.
fn estimated_bytes(batch: &Batch) -> usize {
    let texts = batch.forfeits.iter().map(|f| f.position.len() + f.fault.stderr_tail.len());
    2 * size_of::<Batch>()
        + batch.log.capacity()
        + texts.sum::<usize>()
        + batch.baseline.as_ref().map_or(0, |baseline| estimated_bytes(&baseline.batch))
}
