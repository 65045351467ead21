//! The one-pass solution of Elephants and Rhinos, which `docs/games.md` explains.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Elephants;
use super::gaps::GapCache;
use super::herds::{Herd, herds};
use crate::{Game, Side};

/// A board's herds, and what best play makes of them.
pub struct Analysis {
    /// The herds with an open gap, hottest first, and then the rest. Equal herds are in order from
    /// left to right.
    pub herds: Vec<Herd>,
}

impl Analysis {
    /// Cuts the board into its herds.
    pub fn of(board: &Elephants) -> Self {
        let mut herds = herds(board);
        herds.sort_by_key(|herd| Reverse(if herd.gap.is_empty() { 0 } else { herd.heat() }));
        Self { herds }
    }

    /// The free moves of Left and of Right before any gap is entered.
    pub fn free_moves(&self) -> [usize; 2] {
        [0, 1].map(|side| self.herds.iter().map(|herd| herd.free_moves[side]).sum())
    }

    /// The free moves of Left and of Right, and the side to move, once the sides have taken turns
    /// at the hottest gap until all are closed.
    pub fn after_gaps(&self, mut mover: Side) -> ([usize; 2], Side) {
        let mut free_moves = self.free_moves();
        for herd in &self.herds {
            let length = herd.gap.len();
            let animals = [herd.elephants, herd.rhinos];
            // Each step into the gap frees a cell for every other animal of that side in the herd.
            for (side, steps) in [(mover, length.div_ceil(2)), (!mover, length / 2)] {
                free_moves[side as usize] += steps * animals[side as usize].saturating_sub(1);
            }
            if length % 2 == 1 {
                mover = !mover;
            }
        }
        (free_moves, mover)
    }

    /// Whether `mover` can force a win.
    pub fn wins(&self, mover: Side) -> bool {
        let (free_moves, next) = self.after_gaps(mover);
        let next_wins = free_moves[next as usize] > free_moves[!next as usize];
        let winner = if next_wins { next } else { !next };
        winner == mover
    }
}

/// Whether `mover` can force a win.
pub(super) fn wins(board: &Elephants, mover: Side) -> bool {
    Analysis::of(board).wins(mover)
}

/// The move that steps into the hottest gap. If no gap is open, all moves are equally good, and
/// this is the lowest.
pub(super) fn best_move(board: &Elephants, side: Side) -> Option<usize> {
    let gap = match &board.long {
        None => GapCache::default().hottest(board.words()),
        Some(row) => row.gaps.hottest(board.words()),
    };
    match (gap, side) {
        (Some(gap), Side::Left) => Some(gap.start - 1),
        (Some(gap), Side::Right) => Some(gap.end),
        (None, _) => board.moves(side).next(),
    }
}

/// The moves that keep a win, all judged in one pass over the gaps.
///
/// After any move the sides take turns at the gap cells, hottest first, and the opponent begins.
/// `side` wins if it then makes more moves in all than its opponent.
pub(super) fn winning_moves(board: &Elephants, side: Side) -> Vec<usize> {
    let gaps = board.open_gaps();
    // The cells are numbered from 0, hottest first. After a free move, `side` gets the odd ones.
    // After it takes a cell, it gets the odd ones before that cell, and the even ones after it.
    let mut lead_after_free_move = board.worst_case_lead(side);
    let mut even_less_odd_heat = 0;
    let mut cells_before = 0;
    let mut entries = Vec::with_capacity(gaps.len());
    for gap in &gaps {
        let (heat, length) = (gap.heat as i64, gap.cells.len());
        let odd_cells = ((cells_before + length) / 2 - cells_before / 2) as i64;
        let even_cells = length as i64 - odd_cells;
        let entry = if side == Side::Left { gap.cells.start - 1 } else { gap.cells.end };
        // An odd cell is the side's in either case, so taking it first leaves it with `side`.
        let kept_heat = if cells_before % 2 == 1 { heat } else { 0 };
        entries.push((entry, kept_heat - even_less_odd_heat));

        lead_after_free_move += heat * odd_cells;
        even_less_odd_heat += heat * (even_cells - odd_cells);
        cells_before += length;
    }

    // What entering each gap gains over a free move, by the cell of the animal that enters it.
    let gains: HashMap<usize, i64> =
        entries.into_iter().map(|(cell, gain)| (cell, gain + even_less_odd_heat)).collect();
    let wins = |cell: &usize| lead_after_free_move + gains.get(cell).unwrap_or(&0) > 0;
    board.moves(side).filter(wins).collect()
}
