//! Hands pairs out to the workers, and puts their batches back in order, in bounded memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::batch::Batch;

/// Workers pause while this much is waiting for an earlier batch, or to be written.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// A pair of some matchup. Places sort in the order of the log.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub matchup: usize,
    pub pair: u64,
}

/// What the workers and the main thread share.
pub struct Queue {
    /// The pairs to play in each matchup.
    pairs: Vec<Range<u64>>,
    state: Mutex<State>,
    arrived: Condvar,
    taken: Condvar,
}

struct State {
    unclaimed: Place,
    /// The start of the batch that is to be taken next.
    due: Place,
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

    /// Gives a worker the next pairs of some matchup: as many as it wants of those left there.
    pub fn claim(&self, wanted: impl FnOnce(usize, u64) -> u64) -> Option<(usize, Range<u64>)> {
        let mut state = self.lock();
        let start = state.unclaimed;
        let left = self.pairs.get(start.matchup)?.end - start.pair;
        let end = start.pair + wanted(start.matchup, left).min(left);
        state.unclaimed = self.place_after(start, end - start.pair);
        Some((start.matchup, start.pair..end))
    }

    /// Hands in a batch. Returns whether its matchup is still wanted.
    pub fn submit(&self, start: Place, batch: Batch) -> bool {
        let must_wait =
            |state: &mut State| state.waiting_bytes > MAX_WAITING_BYTES && start > state.due;
        let mut state = self.taken.wait_while(self.lock(), must_wait).expect(UNPOISONED);
        if start < state.due {
            return false;
        }
        state.waiting_bytes += bytes(&batch);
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
        state.waiting_bytes -= bytes(&batch);
        state.due = self.place_after(start, batch.tally.pairs);
        self.taken.notify_all();
        Some((start.matchup, batch))
    }

    /// Gives up what is left of the matchups before this one.
    pub fn skip_to(&self, matchup: usize) {
        let mut state = self.lock();
        let due = state.due.max(first_place(&self.pairs, matchup));
        (state.due, state.unclaimed) = (due, state.unclaimed.max(due));
        state.waiting.retain(|start, _| *start >= due);
        state.waiting_bytes = state.waiting.values().map(bytes).sum();
        self.taken.notify_all();
    }

    /// The matchup whose batches are being taken, unless all are over.
    pub fn current(&self) -> Option<usize> {
        Some(self.lock().due.matchup).filter(|&matchup| matchup < self.pairs.len())
    }

    fn place_after(&self, start: Place, pairs: u64) -> Place {
        match start.pair + pairs {
            pair if pair < self.pairs[start.matchup].end => Place { pair, ..start },
            _ => first_place(&self.pairs, start.matchup + 1),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }
}

const UNPOISONED: &str = "no game is played under the lock";

/// The first pair to play from `matchup` on, or a place beyond all matchups.
fn first_place(pairs: &[Range<u64>], matchup: usize) -> Place {
    let found = pairs.iter().enumerate().skip(matchup).find(|(_, pairs)| !pairs.is_empty());
    let (matchup, pair) = found.map_or((pairs.len(), 0), |(matchup, pairs)| (matchup, pairs.start));
    Place { matchup, pair }
}

fn bytes(batch: &Batch) -> usize {
    let texts = batch.forfeits.iter().map(|f| f.position.len() + f.fault.stderr_tail.len());
    2 * size_of::<Batch>()
        + batch.log.capacity()
        + texts.sum::<usize>()
        + batch.baseline.as_ref().map_or(0, |baseline| bytes(&baseline.batch))
}
