//! What is asked of a run.

use super::{DealOptions, Shard};
use crate::program::TimeLimits;
use crate::stats::Sprt;

/// Who is to play whom, on which deals, and how often.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// As typed. None at all means every strategy that is quick enough.
    pub players: Vec<String>,
    pub format: Format,
    pub deals: DealOptions,
    pub games: Option<u64>,
    pub limits: TimeLimits,
    /// Whether a game ends when it is settled.
    pub adjudicate: bool,
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    pub jobs: Option<usize>,
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// All against all.
    #[default]
    RoundRobin,
    /// The first against each of the others.
    Gauntlet,
}

/// How many threads the machine runs at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
