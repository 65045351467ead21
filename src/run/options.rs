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
    /// Whether a game ends when it is settled. By default only a comparison's does.
    pub adjudicate: Option<bool>,
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    pub jobs: Option<usize>,
    /// Whether the players are a search's candidates: many, short-lived, and dropped if they fail.
    pub is_search: bool,
}

impl Options {
    /// Whether a game ends when it is settled.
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
    /// The first against each of the others.
    Gauntlet,
    /// The first and the second against each of the others, or against `random`.
    Comparison,
}

/// How many threads the machine runs at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
