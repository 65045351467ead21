//! The options of a run.

use std::time::Duration;

use super::{DealOptions, Shard};
use crate::program::TimeLimits;
use crate::stats::Sprt;

/// The longest time between two reports of progress.
pub const TICK: Duration = Duration::from_millis(50);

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
    /// Whether the opponents in a gauntlet of `random` have their luck measured, as in a search.
    pub measures_opponents_luck: bool,
    /// The player that a search confirms its result against.
    pub tuning_baseline: Option<String>,
    /// The sequential test that may stop each matchup early.
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    /// The number of threads, if not one for each core.
    pub jobs: Option<usize>,
    /// Whether each move is timed.
    pub takes_timings: bool,
    /// Whether the players include a class's submissions.
    pub is_class: bool,
    /// Whether to skip the sample of adjudicated games that is played out to find hidden faults.
    pub skips_sample: bool,
    /// Whether a comparison may have the same player on both sides.
    pub allows_same_player: bool,
    /// The number of forfeits in one matchup at which a player is withdrawn, if there is a limit.
    pub forfeit_limit: Option<u64>,
    /// How many of each player's forfeits a result keeps in full, with their reasons.
    pub reasons_kept: usize,
    /// The fewest pairs that a thread claims at once. A high value avoids starting the players on
    /// several threads for only a few games each.
    pub least_claim: u64,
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
