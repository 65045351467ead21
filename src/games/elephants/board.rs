//! A board, and what a strategy can ask of it.

use super::cells::Cells;
use super::effects::Effects;
use super::long_row::{LongRow, REPLACED_IN_SEARCH};
use crate::{Game, Side};

/// The longest board.
pub const MAX_CELLS: usize = 10_000;

/// A board of Elephants and Rhinos: a row of cells, each empty or holding one animal.
///
/// Left moves one elephant a cell to the right, and Right one rhino a cell to the left, into an
/// empty cell. Nothing jumps or leaves the row. A move is the animal's cell, counted from 0.
///
/// ```
/// use gauntlet::{Elephants, Game, Side};
///
/// let mut board: Elephants = "EE..R.E".parse()?;
/// assert_eq!(board.movable_elephants().collect::<Vec<_>>(), [1]);
/// board.play(Side::Right, 4)?;
/// assert_eq!(board.to_string(), "EE.R..E");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Elephants {
    /// The whole row if it has at most 64 cells, so that a short game is played in registers.
    pub(super) short: Cells,
    /// The row if it has more than 64 cells. `short` is then unused.
    pub(super) long: Option<Box<LongRow>>,
}

impl Elephants {
    /// The number of cells.
    pub fn size(&self) -> usize {
        self.words().last().map_or(0, |last| (self.words().len() - 1) * 64 + last.len())
    }

    /// Whether `cell` holds an elephant. False off the board.
    #[inline]
    pub fn has_elephant_at(&self, cell: usize) -> bool {
        self.holds(cell, |cells| cells.elephants)
    }

    /// Whether `cell` holds a rhino. False off the board.
    #[inline]
    pub fn has_rhino_at(&self, cell: usize) -> bool {
        self.holds(cell, |cells| cells.rhinos)
    }

    /// Whether `cell` holds an elephant or a rhino. False off the board.
    #[inline]
    pub fn has_animal_at(&self, cell: usize) -> bool {
        self.holds(cell, |cells| cells.elephants | cells.rhinos)
    }

    /// Whether `cell` is on the board and holds no animal.
    #[inline]
    pub fn is_empty_at(&self, cell: usize) -> bool {
        self.holds(cell, |cells| cells.empty)
    }

    /// Whether `cell` holds an animal that faces an empty cell.
    pub fn can_move_at(&self, cell: usize) -> bool {
        self.has_elephant_at(cell) && self.is_empty_at(cell + 1)
            || self.has_rhino_at(cell) && self.is_empty_at(cell.wrapping_sub(1))
    }

    /// The cells of the elephants that can move, from left to right.
    pub fn movable_elephants(&self) -> impl Iterator<Item = usize> {
        self.moves(Side::Left)
    }

    /// The cells of the rhinos that can move, from left to right.
    pub fn movable_rhinos(&self) -> impl Iterator<Item = usize> {
        self.moves(Side::Right)
    }

    /// Whether `cell` is set in the bitboard that `layer` picks.
    #[inline]
    fn holds(&self, cell: usize, layer: impl Fn(&Cells) -> u64) -> bool {
        self.words().get(cell / 64).is_some_and(|cells| layer(cells) >> (cell % 64) & 1 == 1)
    }

    /// The cells, 64 at a time, whether the board is short or long.
    #[inline]
    pub(super) fn words(&self) -> &[Cells] {
        match &self.long {
            None => std::slice::from_ref(&self.short),
            Some(row) => row.words(),
        }
    }

    /// The long row of a board that is being searched. Panics if the board is short.
    #[inline(always)]
    pub(super) fn long_row(&mut self) -> &mut LongRow {
        self.long.as_mut().expect(REPLACED_IN_SEARCH)
    }

    /// The moves of `side` and what they do, word by word.
    pub(crate) fn moves_by_effect(&self, side: Side) -> impl Iterator<Item = Effects> {
        let words = self.words();
        (0..words.len()).map(move |word| Effects::of(words, word, side))
    }

    /// The board with these cells.
    pub(super) fn from_words(words: Vec<Cells>) -> Self {
        match words[..] {
            [] => Self { short: Cells::default(), long: None },
            [short] => Self { short, long: None },
            _ => Self { short: Cells::default(), long: Some(LongRow::new(words)) },
        }
    }
}

// A derived clone is not inlined, which costs a third of the time of a short game.
impl Clone for Elephants {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { short: self.short, long: self.long.as_deref().map(LongRow::boxed_clone) }
    }

    /// Reuses this board's memory.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (&mut self.long, &source.long) {
            (Some(own), Some(source)) => own.copy_from(source),
            _ => *self = source.clone(),
        }
    }
}

impl PartialEq for Elephants {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for Elephants {}

impl std::hash::Hash for Elephants {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}
