//! Legal moves from left to right, for a row of any length.

use super::move_set::MoveSet;

/// An iterator over the cells in some bit masks.
pub struct Moves<'a> {
    /// What is left of the current word.
    mask: u64,
    word: usize,
    /// The source of later words.
    set: Option<&'a MoveSet>,
    /// How many moves are yet to come.
    remaining: usize,
}

impl<'a> Moves<'a> {
    /// The set bits of one word.
    #[inline]
    pub fn in_word(mask: u64) -> Self {
        Self { mask, word: 0, set: None, remaining: mask.count_ones() as usize }
    }

    /// The moves of a long row.
    #[inline]
    pub fn in_set(set: &'a MoveSet) -> Self {
        Self { mask: set.mask(0).unwrap_or(0), word: 0, set: Some(set), remaining: set.len() }
    }
}

impl Iterator for Moves<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.mask == 0 {
            self.mask = self.set?.mask(self.word + 1)?;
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
        match self.set {
            Some(set) if self.remaining > 0 => set.last(),
            _ => self.mask.checked_ilog2().map(|bit| bit as usize),
        }
    }
}
