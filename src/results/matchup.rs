//! One matchup's result, with all that names it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{PlayerId, Setting};
use crate::referee::Divergence;
use crate::stats::{Differences, Interval, Role, Sprt, Tally, Verdict};

/// The games of one player against one opponent, from the player's side: a row of the CSV.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchupResult {
    pub(crate) setting: Setting,
    /// By [`Role`].
    pub(crate) players: [PlayerId; 2],
    pub(crate) first_pair: u64,
    pub(crate) tally: Tally,
    pub(crate) withdrawn: bool,
    pub(crate) total_games: u64,
    pub(crate) adjudicated: bool,
    pub(crate) sprt: Option<Sprt>,
    /// Unless it is the default.
    pub(crate) move_time: Option<Duration>,
    /// How many starts were listed, unless the games make exactly one pass through them.
    pub(crate) start_count: Option<u64>,
    /// The new player's row of a comparison has one.
    pub(crate) baseline: Option<Baseline>,
}

/// How a player did beside the one that it is compared with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub label: Arc<str>,
    pub differences: Differences,
    /// No file holds these.
    pub divergences: Vec<Divergence>,
}

/// How much of its matchup a result covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every game that was asked for.
    Complete,
    /// Fewer: it is a shard, or was cancelled or stopped early.
    Partial,
    /// A broken player was taken out, so there is no win rate.
    Withdrawn,
}

impl Status {
    /// The word in the `status` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl MatchupResult {
    /// The player's label.
    pub fn player(&self) -> &str {
        &self.players[Role::Player].label
    }

    /// The opponent's label.
    pub fn opponent(&self) -> &str {
        &self.players[Role::Opponent].label
    }

    /// The sizes that were dealt, unless the starts were listed.
    pub fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.setting.sizes.map(|sizes| sizes.low..=sizes.high)
    }

    /// The density that was dealt, if there is one.
    pub fn density(&self) -> Option<f64> {
        self.setting.density.map(|density| density.get())
    }

    /// The games that were played: two for each deal.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The games that the player won.
    pub fn wins(&self) -> u64 {
        self.tally.wins()
    }

    /// The games that the player lost, forfeits included.
    pub fn losses(&self) -> u64 {
        self.tally.losses()
    }

    /// The games that the player lost by a fault.
    pub fn forfeits(&self) -> u64 {
        self.tally.own_forfeits()
    }

    /// The games that the opponent lost by a fault.
    pub fn opponent_forfeits(&self) -> u64 {
        self.tally.forfeits[Role::Opponent]
    }

    /// The share of games won, unless none was played or a player was withdrawn.
    pub fn win_rate(&self) -> Option<f64> {
        self.tally.win_rate().filter(|_| !self.withdrawn)
    }

    /// The 95% interval of the win rate, if there is one.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        self.win_rate().map(|_| self.tally.interval())
    }

    /// How much of its matchup it covers.
    pub fn status(&self) -> Status {
        if self.withdrawn {
            Status::Withdrawn
        } else if self.games() == self.total_games {
            Status::Complete
        } else {
            Status::Partial
        }
    }

    /// In a comparison, the label of the old player, if this is the new player's result.
    pub fn baseline(&self) -> Option<&str> {
        self.baseline.as_ref().map(|baseline| &*baseline.label)
    }

    /// The win rate minus the [`baseline`](Self::baseline)'s, if both have one.
    pub fn difference(&self) -> Option<f64> {
        self.baseline.as_ref().filter(|_| !self.withdrawn)?.differences.mean()
    }

    /// The 95% interval of that difference, from the differences deal by deal.
    pub fn difference_interval(&self) -> Option<RangeInclusive<f64>> {
        self.difference()
            .and(self.baseline.as_ref())
            .map(|baseline| baseline.differences.interval())
    }

    /// Where the player and the baseline part, smallest first. A run looks at a dozen games in all.
    pub fn divergences(&self) -> &[Divergence] {
        self.baseline.as_ref().map_or(&[], |baseline| &baseline.divergences)
    }

    /// What the sequential test has decided, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.sprt.map(|sprt| sprt.verdict(&self.pair_counts()))
    }

    /// What a sequential test reads.
    pub(crate) fn pair_counts(&self) -> Vec<u64> {
        match &self.baseline {
            Some(baseline) => baseline.differences.0.into(),
            None => vec![self.tally.pairs_lost(), self.tally.pairs_split(), self.tally.pairs_won],
        }
    }

    /// Adds the games of a later part of the same matchup.
    pub(crate) fn add(&mut self, later: &Self) {
        self.tally += later.tally;
        if let Some((own, later)) = self.baseline.as_mut().zip(later.baseline.as_ref()) {
            own.differences += later.differences;
        }
    }

    /// Forgets all of its games.
    pub(crate) fn clear(&mut self) {
        (self.tally, self.withdrawn) = (Tally::default(), false);
        self.baseline.iter_mut().for_each(|baseline| baseline.differences = Differences::default());
    }

    /// The [`key`](Self::key) of the baseline's row.
    pub(crate) fn baseline_key(&self) -> Option<(&Setting, [&str; 2])> {
        Some((&self.setting, [self.baseline()?, self.opponent()]))
    }

    /// The win rate with its interval.
    pub(crate) fn rate(&self) -> Option<(f64, Interval)> {
        self.win_rate().zip(self.interval())
    }

    /// Whether a sequential test has ended it.
    pub(crate) fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Undecided)
    }

    /// What tells it from the other matchups of its run.
    pub(crate) fn key(&self) -> (&Setting, [&str; 2]) {
        (&self.setting, [self.player(), self.opponent()])
    }
}

/// The games that these results count.
pub fn games<'a>(results: impl IntoIterator<Item = &'a MatchupResult>) -> u64 {
    results.into_iter().map(MatchupResult::games).sum()
}
