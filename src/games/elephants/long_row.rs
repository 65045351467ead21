//! A row of more than 64 cells, which updates its legal moves word by word as it changes.

use super::cells::{Cells, ahead, why_illegal};
use super::gaps::GapCache;
use super::move_set::MoveSet;
use crate::{Density, Dice, IllegalMove, Side};

/// The cells, with each side's moves.
#[derive(Clone)]
pub struct LongRow {
    words: Vec<Cells>,
    moves: [MoveSet; 2],
    pub gaps: GapCache,
}

impl LongRow {
    /// Works out the moves of these cells.
    pub fn new(words: Vec<Cells>) -> Box<Self> {
        let moves = Side::BOTH.map(|_| MoveSet::new(words.len()));
        let mut row = Self { words, moves, gaps: GapCache::default() };
        (0..row.words.len()).for_each(|word| row.refresh(word));
        Box::new(row)
    }

    /// Deals word by word. It takes a key: a reference to the caller's dice would keep them out
    /// of registers.
    pub fn deal(size: usize, density: Density, key: u64) -> Box<Self> {
        let dice = &mut Dice::new(key);
        let lengths = (0..size).step_by(64).map(|start| (size - start).min(64));
        Self::new(lengths.map(|len| Cells::deal(len, density, dice)).collect())
    }

    /// A clone that is kept out of the game loop's code.
    #[inline(never)]
    pub fn boxed_clone(&self) -> Box<Self> {
        Box::new(self.clone())
    }

    /// The cells, 64 at a time.
    #[inline]
    pub fn words(&self) -> &[Cells] {
        &self.words
    }

    /// The legal moves of `side`.
    #[inline]
    pub fn moves(&self, side: Side) -> &MoveSet {
        &self.moves[side as usize]
    }

    /// Checks and makes a move.
    #[inline(always)]
    pub fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        if !self.moves(side).contains(cell) {
            return Err(why_illegal(&self.words, side, cell));
        }
        let (word, bit) = (cell / 64, cell % 64);
        // Only the two changed cells and their neighbours can gain or lose a move.
        let low = if side == Side::Left { bit } else { bit.wrapping_sub(1) };
        if !(1..=61).contains(&low) {
            self.play_near_seam(side, cell.min(ahead(side, cell)));
            return Ok(());
        }
        let before = self.words[word];
        self.words[word].toggle(side, 0b11 << low);
        let after = self.words[word];
        self.moves[side as usize].toggle(word, before.moves_alone(side) ^ after.moves_alone(side));
        let blocked = before.moves_alone(!side) ^ after.moves_alone(!side);
        if blocked != 0 {
            self.moves[!side as usize].toggle(word, blocked);
        }
        Ok(())
    }

    #[inline(always)]
    fn play_near_seam(&mut self, side: Side, low: usize) {
        for changed in [low, low + 1] {
            self.words[changed / 64].toggle(side, 1 << (changed % 64));
        }
        for word in low.saturating_sub(1) / 64..self.words.len().min((low + 2) / 64 + 1) {
            self.refresh(word);
        }
    }

    #[inline(always)]
    fn refresh(&mut self, word: usize) {
        for side in Side::BOTH {
            let beyond = self.words.get(ahead(side, word)).copied().unwrap_or_default();
            let moves = &mut self.moves[side as usize];
            moves.toggle(
                word,
                moves.mask(word).unwrap_or_default() ^ self.words[word].moves(side, beyond),
            );
        }
    }
}
