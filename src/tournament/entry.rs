//! One matchup or comparison of a plan.

use std::sync::Arc;

use super::{Incidents, PlayerInfo};
use crate::referee::AnyMatchup;
use crate::results::MatchupResult;
use crate::results::comparison::Comparison;
use crate::results::stats::LuckSums;

/// The rows that are played together, pair by pair: one for a matchup, and two for a comparison.
pub struct Entry {
    pub row: MatchupRow,
    /// In a comparison, the old player's row. `row` is then the new player's.
    pub baseline: Option<MatchupRow>,
    /// What the scheduler plays to fill these rows.
    pub(super) matchup: Arc<dyn AnyMatchup>,
}

/// A row of the results, with the players behind it and what went wrong for them.
pub struct MatchupRow {
    /// The row's position in the results and in the log, from 0.
    pub(super) index: usize,
    pub result: MatchupResult,
    /// The player, then the opponent.
    pub players: [Arc<PlayerInfo>; 2],
    pub incidents: Incidents,
    /// The luck of an opponent of `random`, over this run's games, if that is measured.
    pub luck: Option<LuckSums>,
    /// The same games without adjudication, if a sample of them is to be played.
    pub(super) played_out: Option<Arc<dyn AnyMatchup>>,
}

impl Entry {
    /// The entry's own row, followed by the baseline's if there is one.
    pub fn rows(&self) -> impl Iterator<Item = &MatchupRow> {
        std::iter::once(&self.row).chain(&self.baseline)
    }

    /// The mutable form of [`rows`](Self::rows).
    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut MatchupRow> {
        std::iter::once(&mut self.row).chain(&mut self.baseline)
    }

    /// The results of both rows, if this entry is a comparison.
    pub fn comparison(&self) -> Option<Comparison<'_>> {
        let baseline = self.baseline.as_ref()?;
        Some(Comparison { new: &self.row.result, old: &baseline.result })
    }
}
