//! Many matchups on many threads, with results that depend on neither.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::matchup::Seats;
use super::queue::{Place, Queue};
use super::score::TRIAL_PAIRS;
use super::{Playable, Score, Scribe};
use crate::failure::Halt;
use crate::stats::{Role, Sprt, Tally};

/// A matchup, and which of its pairs to play.
#[derive(Clone)]
pub struct Fixture {
    pub matchup: Arc<dyn Playable>,
    pub pairs: Range<u64>,
    /// The pairs of the whole run, of which `pairs` may be a share.
    pub total_pairs: u64,
    /// The first of `pairs`, if an earlier run has played them.
    pub played: Tally,
    /// A test that ends the matchup once it decides.
    pub sprt: Option<Sprt>,
    pub scribe: Option<Scribe>,
}

impl Fixture {
    /// All of a matchup's pairs, with no test and no log.
    pub fn whole(matchup: Arc<dyn Playable>, pairs: u64) -> Self {
        Self {
            matchup,
            pairs: 0..pairs,
            total_pairs: pairs,
            played: Tally::default(),
            sprt: None,
            scribe: None,
        }
    }

    fn trial_pairs(&self) -> u64 {
        TRIAL_PAIRS.min(self.total_pairs)
    }

    /// Where a batch from `pair` must end, because a decision falls there.
    fn next_decision(&self, pair: u64) -> u64 {
        let trial_end = self.pairs.start + self.trial_pairs();
        let next_test = self.sprt.map_or(u64::MAX, |_| (pair + 1).next_multiple_of(Sprt::PERIOD));
        if pair < trial_end { trial_end } else { next_test }
    }

    fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt.is_some_and(|sprt| sprt.has_decided(tally))
    }

    fn unplayed(&self) -> Range<u64> {
        let start = self.pairs.start + self.played.pairs;
        start..if self.is_decided(&self.played) { start } else { self.pairs.end }
    }
}

/// Matchups being played. The caller's thread plays nothing, so it is always free to stop.
pub struct Gauntlet {
    fixtures: Arc<[Fixture]>,
    scores: Vec<Score>,
    queue: Arc<Queue>,
    /// Disconnects when the last worker has ended.
    workers: mpsc::Receiver<()>,
}

/// What [`Gauntlet::advance`] found.
pub enum Step {
    /// The next pairs of a matchup were scored; `log` is their rows.
    Scored {
        matchup: usize,
        log: Vec<u8>,
    },
    Waiting,
    Finished,
}

impl Gauntlet {
    /// Starts `jobs` workers on the fixtures, in order.
    pub fn start(fixtures: Vec<Fixture>, jobs: usize) -> anyhow::Result<Self> {
        let fixtures: Arc<[Fixture]> = fixtures.into();
        let scores =
            fixtures.iter().map(|f| Score { tally: f.played, ..Score::default() }).collect();
        let queue = Arc::new(Queue::new(fixtures.iter().map(Fixture::unplayed).collect()));
        let (alive, workers) = mpsc::channel();
        // Strategies that search recursively need more than a thread's usual 2 MiB of stack.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(16 << 20).build()?;
        let shared = (Arc::clone(&fixtures), Arc::clone(&queue), alive);
        pool.spawn_broadcast(move |_| {
            let (fixtures, queue, _alive) = &shared;
            work(fixtures, queue);
        });
        Ok(Self { fixtures, scores, queue, workers })
    }

    /// Scores the next pairs in order, and waits for them no longer than `patience`.
    pub fn advance(&mut self, patience: Duration) -> anyhow::Result<Step> {
        if self.queue.current().is_none() {
            return Ok(Step::Finished);
        }
        let Some((matchup, mut batch)) = self.queue.take(patience) else {
            return Ok(Step::Waiting);
        };
        let (fixture, score) = (&self.fixtures[matchup], &mut self.scores[matchup]);
        let log = std::mem::take(&mut batch.log);
        score.add(batch, fixture.trial_pairs()).map_err(anyhow::Error::msg)?;
        if score.withdrawal.is_some() || fixture.is_decided(&score.tally) {
            self.queue.skip_to(matchup + 1);
        }
        Ok(Step::Scored { matchup, log })
    }

    /// A score for each fixture.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }
}

impl Drop for Gauntlet {
    /// Gives the workers a moment to send their players home, but waits for no long game.
    fn drop(&mut self) {
        self.queue.skip_to(self.fixtures.len());
        let _ = self.workers.recv_timeout(Duration::from_millis(250));
    }
}

fn work(fixtures: &[Fixture], queue: &Queue) {
    let mut seats = Seats::default();
    let mut pace = Pace { matchup: 0, pairs: 1 };
    while let Some((matchup, mut pairs)) = queue.claim(|matchup| pace.pairs_for(matchup)) {
        let (fixture, claimed, clock) =
            (&fixtures[matchup], pairs.end - pairs.start, Instant::now());
        while !pairs.is_empty() {
            let batch = play(fixture, pairs.clone(), &mut seats);
            let (start, halted) = (Place { matchup, pair: pairs.start }, batch.halt.is_some());
            pairs.start += batch.tally.pairs;
            if !queue.submit(start, batch) || halted {
                break;
            }
        }
        pace = Pace::after(matchup, claimed, clock.elapsed());
    }
}

fn play(fixture: &Fixture, pairs: Range<u64>, seats: &mut Seats) -> Batch {
    let pairs = pairs.start..pairs.end.min(fixture.next_decision(pairs.start));
    let play = || fixture.matchup.play(pairs, seats, fixture.scribe.as_ref());
    panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
        let halt = Halt::Stop("the game's own code panicked".into());
        Batch { halt: Some((Role::Player, halt)), ..Batch::default() }
    })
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
