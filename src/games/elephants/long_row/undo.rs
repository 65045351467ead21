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
    /// Saves the state before the moves of `side` in `word` are tried, and leaves the sets stale.
    #[inline(always)]
    pub fn snapshot(&mut self, side: Side, word: usize) -> Snapshot {
        Snapshot {
            cells: self.words[word],
            effects: Effects::of(&self.words, word, side),
            counts: self.counts,
            sets_are_stale: std::mem::replace(&mut self.sets_are_stale, true),
            bounds: self.bounds.get_mut().copied(),
            gaps: self.gaps.progress(),
        }
    }

    /// Makes one of the snapshot's moves, in place of any other that was tried.
    #[inline(always)]
    pub fn try_move(&mut self, side: Side, word: usize, bit: usize, before: &Snapshot) {
        let Snapshot { mut cells, effects, counts, .. } = *before;
        if let Some(bounds) = before.bounds {
            self.update_bounds(bounds, cells, side, 64 * word + bit);
        }
        let from = 1u64 << bit;
        let to = if side == Side::Left { from << 1 } else { from >> 1 };
        cells.toggle(side, from | to);
        let changed = &mut self.words[word];
        changed.empty = cells.empty;
        match side {
            Side::Left => changed.elephants = cells.elephants,
            Side::Right => changed.rhinos = cells.rhinos,
        }
        self.toggle_past_seam(side, word, bit);
        let has_effect = |moves: u64| (moves >> bit & 1) as u32;
        let (own, other) = (side as usize, !side as usize);
        self.counts[own] =
            counts[own] - 1 + has_effect(effects.freeing) + has_effect(effects.continuing);
        self.counts[other] = counts[other] - has_effect(effects.blocking);
    }

    /// Gives the row the bounds that follow a move, from those before it and its word's cells then.
    #[inline(never)]
    fn update_bounds(&mut self, mut bounds: MoveBounds, cells: Cells, side: Side, cell: usize) {
        self.words[cell / 64] = cells;
        bounds.before_move(&self.words, side, cell);
        self.bounds = bounds.into();
    }

    /// Takes back whatever of a tried move, and of its visitor's doing, the next move to be tried
    /// would not overwrite.
    #[inline(always)]
    pub fn end_visit(&mut self, side: Side, word: usize, bit: usize, before: &Snapshot) {
        // The search left the sets stale, so fresh sets mean that the visitor has changed the row.
        if !self.sets_are_stale {
            self.undo_visitor();
        }
        self.toggle_past_seam(side, word, bit);
        self.gaps.rewind(before.gaps);
        if self.bounds.get().is_some() {
            self.bounds = before.bounds.map_or_else(OnceLock::new, OnceLock::from);
        }
    }

    /// Takes back the rest, after the word's last visit.
    #[inline(always)]
    pub fn restore(&mut self, word: usize, before: &Snapshot) {
        self.words[word] = before.cells;
        self.counts = before.counts;
        self.sets_are_stale = before.sets_are_stale;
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
