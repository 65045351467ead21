//! The options of a run.

use super::{DealOptions, Shard};
use crate::program::TimeLimits;
use crate::results::stats::Sprt;

/// Who is to play whom, on which deals, and how often.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// The players as typed. An empty list means every strategy that plays by default.
    pub players: Vec<String>,
    pub format: Format,
    pub deals: DealOptions,
    /// The games in each matchup, if not the default.
    pub games: Option<u64>,
    pub limits: TimeLimits,
    /// Whether a game ends as soon as its winner is settled. By default, only comparisons do that.
    pub adjudicate: Option<bool>,
    /// Whether luck is taken out of a comparison with `random`. By default it is for slow players.
    pub correct_luck: Option<bool>,
    /// The sequential test that may stop each matchup early.
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    /// The number of threads, if not one for each core.
    pub jobs: Option<usize>,
    /// Whether each move is timed.
    pub takes_timings: bool,
}

impl RunOptions {
    /// Whether a game ends as soon as its winner is settled, with the default applied.
    pub fn adjudicates(&self) -> bool {
        self.adjudicate.unwrap_or(self.format == Format::Comparison)
    }
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// All against all.
    #[default]
    RoundRobin,
    /// The first player against each of the others.
    Gauntlet,
    /// The first and the second player against each of the others, or against `random`.
    Comparison,
}

/// How many threads the machine runs at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
