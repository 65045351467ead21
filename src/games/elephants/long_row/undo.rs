//! Moves that a search makes and takes back. They update the cells and the counts of moves, and
//! leave the move sets stale.

use std::sync::OnceLock;

use super::{LongRow, REPLACED_IN_SEARCH};
use crate::Side;
use crate::games::elephants::bounds::MoveBounds;
use crate::games::elephants::cells::{Cells, ahead};
use crate::games::elephants::effects::Effects;
use crate::games::elephants::moves::Moves;

/// The state that is needed to try the moves of one side in one word, and to undo them.
pub struct Snapshot {
    cells: Cells,
    effects: Effects,
    counts: [u32; 2],
    sets_are_stale: bool,
    bounds: Option<MoveBounds>,
    gaps: Option<usize>,
}

impl Snapshot {
    /// The moves to try, as bit indices within the word.
    #[inline(always)]
    pub fn moves(&self) -> Moves<'static> {
        Moves::in_word(self.effects.moves)
    }
}

impl LongRow {
    /// Saves the state before the moves of `side` in `word` are tried.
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

    /// Makes one of the snapshot's moves.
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
        let has_effect = |moves: u64| u32::from(moves & from != 0);
        let (own, other) = (side as usize, !side as usize);
        self.counts[own] =
            counts[own] - 1 + has_effect(effects.freeing) + has_effect(effects.continuing);
        self.counts[other] = counts[other] - has_effect(effects.blocking);
        self.sets_are_stale = true;
    }

    /// Takes back the move that was tried.
    #[inline(always)]
    pub fn undo(&mut self, side: Side, word: usize, bit: usize, before: &Snapshot) {
        // `try_move` left the sets stale, so fresh sets mean that the visitor has changed the row.
        if !self.sets_are_stale {
            self.undo_visitor();
        }
        self.words[word] = before.cells;
        self.toggle_past_seam(side, word, bit);
        self.counts = before.counts;
        self.sets_are_stale = before.sets_are_stale;
        self.gaps.rewind(before.gaps);
        if self.bounds.get().is_some() {
            self.bounds = before.bounds.map_or_else(OnceLock::new, OnceLock::from);
        }
    }

    /// Lets a search's visitor change the row. It saves a copy to go back to, and brings the move
    /// sets up to date.
    #[cold]
    #[inline(never)]
    pub(super) fn prepare_for_visitor(&mut self) {
        // An outer search may have saved a copy too.
        let before_visitor = self.before_visitor.take();
        self.before_visitor = Some(Box::new(Self { before_visitor, ..self.clone() }));
        self.find_moves();
    }

    /// Goes back to the copy that [`prepare_for_visitor`](Self::prepare_for_visitor) saved.
    #[cold]
    #[inline(never)]
    fn undo_visitor(&mut self) {
        *self = *self.before_visitor.take().expect(REPLACED_IN_SEARCH);
    }

    /// Toggles the cell that a move enters, if that cell lies in the next word.
    #[inline(always)]
    fn toggle_past_seam(&mut self, side: Side, word: usize, bit: usize) {
        let next = ahead(side, bit);
        if next >= 64 {
            self.words[ahead(side, word)].toggle(side, 1 << (next % 64));
        }
    }
}
