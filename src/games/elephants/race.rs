//! A board as a race for moves, worked out quickly enough for every move of a gauntlet.

use super::Elephants;
use super::bounds::MoveBounds;
use super::gaps::{GapCache, OpenGap};
use crate::Side;

impl Elephants {
    /// The open gaps, hottest first, and among equals from left to right.
    #[inline]
    pub(super) fn open_gaps(&self) -> Vec<OpenGap> {
        match &self.long {
            None => GapCache::default().open(self.words()),
            Some(row) => row.gaps.open(self.words()),
        }
    }

    /// How many more moves `side` has than its opponent, if it takes every cell of the board's
    /// [`open_gaps`](Self::open_gaps).
    pub(super) fn best_case_lead(&self, side: Side, gaps: &[OpenGap]) -> i64 {
        let heat: usize = gaps.iter().map(|gap| gap.heat * gap.cells.len()).sum();
        self.worst_case_lead(side) + heat as i64
    }

    /// How many more moves `side` has than its opponent, if the opponent takes every gap cell. Each
    /// gap cell that `side` takes instead adds its heat.
    #[inline]
    pub(super) fn worst_case_lead(&self, side: Side) -> i64 {
        match &self.long {
            None => MoveBounds::of(self.words()).worst_case_lead(side),
            Some(row) => row.bounds().worst_case_lead(side),
        }
    }
}
