//! How each move changes the set of legal moves, worked out for 64 cells at a time.

use super::cells::Cells;
use crate::Side;

/// The moves of one side in one word. Each field is a mask of the cells that they start from.
#[derive(Clone, Copy)]
pub struct Effects {
    /// All the legal moves.
    pub moves: u64,
    /// The moves after which the friendly animal behind can move.
    pub freeing: u64,
    /// The moves after which the same animal can move again.
    pub continuing: u64,
    /// The moves that block an opposing animal, which could move before.
    pub blocking: u64,
}

impl Effects {
    /// The effects of the moves of `side` in the word with index `word`. Beyond the row there are
    /// no moves.
    #[inline(always)]
    pub fn of(words: &[Cells], word: usize, side: Side) -> Self {
        let at = |word: usize| words.get(word).copied().unwrap_or_default();
        let before = at(word.wrapping_sub(1));
        let cells = at(word);
        let after = at(word + 1);
        // The last three masks are the cells that have a friendly animal just behind, an empty cell
        // two ahead, and an opposing animal two ahead.
        let (moves, followed, open, opposed) = match side {
            Side::Left => (
                cells.moves(side, after),
                cells.elephants << 1 | before.elephants >> 63,
                cells.empty >> 2 | after.empty << 62,
                cells.rhinos >> 2 | after.rhinos << 62,
            ),
            Side::Right => (
                cells.moves(side, before),
                cells.rhinos >> 1 | after.rhinos << 63,
                cells.empty << 2 | before.empty >> 62,
                cells.elephants << 2 | before.elephants >> 62,
            ),
        };
        Self {
            moves,
            freeing: moves & followed,
            continuing: moves & open,
            blocking: moves & opposed,
        }
    }
}
