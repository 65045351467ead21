//! What moves do to the moves that remain, for 64 cells at a time.

use super::cells::Cells;
use crate::Side;

/// The moves of one side in one word. Each field is a mask of the cells that they start from.
#[derive(Clone, Copy)]
pub struct Effects {
    pub moves: u64,
    /// Those after which the animal behind can move.
    pub freeing: u64,
    /// Those after which the mover can move again.
    pub continuing: u64,
    /// Those that take a move from an opposing animal.
    pub blocking: u64,
}

impl Effects {
    /// Those of the moves of `side` in `word`. Beyond the row there are none.
    #[inline(always)]
    pub fn of(words: &[Cells], word: usize, side: Side) -> Self {
        let at = |word: usize| words.get(word).copied().unwrap_or_default();
        let (before, cells, after) = (at(word.wrapping_sub(1)), at(word), at(word + 1));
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
