//! Legal moves from left to right, for a row of any length.

use super::cells::{Cells, moves_in};
use crate::Side;

/// An iterator over the cells in some bit masks.
pub struct Moves<'a> {
    /// The moves of the current word that have not been returned yet.
    mask: u64,
    word: usize,
    /// On a long row, the cells and the side from which the masks of later words are worked out.
    row: Option<(&'a [Cells], Side)>,
    /// How many moves are yet to come.
    remaining: usize,
}

impl<'a> Moves<'a> {
    /// The set bits of one word.
    #[inline]
    pub fn in_word(mask: u64) -> Self {
        Self { mask, word: 0, row: None, remaining: mask.count_ones() as usize }
    }

    /// The moves of `side` on a long row, which are `count` in all.
    #[inline]
    pub fn in_row(words: &'a [Cells], side: Side, count: usize) -> Self {
        let mask = moves_in(words, 0, side).unwrap_or(0);
        Self { mask, word: 0, row: Some((words, side)), remaining: count }
    }
}

impl Iterator for Moves<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.mask == 0 {
            let (words, side) = self.row?;
            self.mask = moves_in(words, self.word + 1, side)?;
            self.word += 1;
        }
        let cell = 64 * self.word + self.mask.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        self.remaining -= 1;
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }

    #[inline]
    fn count(self) -> usize {
        self.remaining
    }

    #[inline]
    fn last(self) -> Option<usize> {
        let highest = |word, mask: u64| Some(64 * word + mask.checked_ilog2()? as usize);
        match self.row {
            Some((words, side)) if self.remaining > 0 => {
                (0..words.len()).rev().find_map(|word| highest(word, moves_in(words, word, side)?))
            }
            _ => highest(0, self.mask),
        }
    }
}
