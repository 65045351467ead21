//! Moves that a search makes and takes back. They keep up the cells and the counts, but not the sets.

use std::sync::OnceLock;

use super::LongRow;
use crate::Side;
use crate::games::elephants::bounds::MoveBounds;
use crate::games::elephants::cells::{Cells, ahead};
use crate::games::elephants::effects::Effects;
use crate::games::elephants::moves::Moves;

/// What it takes to try the moves of one side in one word, and to undo them.
pub struct Snapshot {
    cells: Cells,
    effects: Effects,
    counts: [u32; 2],
    sets_are_stale: bool,
    bounds: Option<MoveBounds>,
    gaps: Option<usize>,
}

impl Snapshot {
    /// The moves that it is for, as cells of the word.
    #[inline(always)]
    pub fn moves(&self) -> Moves<'static> {
        Moves::in_word(self.effects.moves)
    }
}

impl LongRow {
    /// For trying the moves of `side` in `word`.
    #[inline(always)]
    pub fn snapshot(&mut self, side: Side, word: usize) -> Snapshot {
        Snapshot {
            cells: self.words[word],
            effects: Effects::of(&self.words, word, side),
            counts: self.counts,
            sets_are_stale: self.sets_are_stale,
            bounds: self.bounds.get_mut().copied(),
            gaps: self.gaps.progress(),
        }
    }

    /// Makes one of the snapshot's moves, which must be undone before any is played.
    #[inline(always)]
    pub fn try_move(&mut self, side: Side, word: usize, bit: usize, before: &Snapshot) {
        if let Some(bounds) = self.bounds.get_mut() {
            bounds.before_move(&self.words, side, 64 * word + bit);
        }
        let Snapshot { mut cells, effects, counts, .. } = *before;
        let from = 1u64 << bit;
        let to = if side == Side::Left { from << 1 } else { from >> 1 };
        cells.toggle(side, from | to);
        self.words[word] = cells;
        self.toggle_past_seam(side, word, bit);
        let is = |moves: u64| u32::from(moves & from != 0);
        let (own, other) = (side as usize, !side as usize);
        self.counts[own] = counts[own] - 1 + is(effects.freeing) + is(effects.continuing);
        self.counts[other] = counts[other] - is(effects.blocking);
        self.sets_are_stale = true;
    }

    /// Takes back the move that was tried.
    #[inline(always)]
    pub fn undo(&mut self, side: Side, word: usize, bit: usize, before: &Snapshot) {
        self.words[word] = before.cells;
        self.toggle_past_seam(side, word, bit);
        (self.counts, self.sets_are_stale) = (before.counts, before.sets_are_stale);
        self.gaps.rewind(before.gaps);
        if self.bounds.get().is_some() {
            self.bounds = before.bounds.map_or_else(OnceLock::new, OnceLock::from);
        }
    }

    /// Fills or empties the cell that a move takes, if that is in another word.
    #[inline(always)]
    fn toggle_past_seam(&mut self, side: Side, word: usize, bit: usize) {
        let next = ahead(side, bit);
        if next >= 64 {
            self.words[ahead(side, word)].toggle(side, 1 << (next % 64));
        }
    }
}
