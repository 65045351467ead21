//! A row of more than 64 cells, which updates its legal moves word by word as it changes.

mod undo;

use std::sync::OnceLock;

use super::bounds::MoveBounds;
use super::cells::{Cells, ahead, moves_in, why_illegal};
use super::gaps::GapCache;
use super::move_set::MoveSet;
use super::moves::Moves;
use crate::cpu::Cpu;
use crate::{Density, Dice, IllegalMove, Side};

/// The cells, with each side's moves.
#[derive(Clone, Default)]
pub struct LongRow {
    words: Vec<Cells>,
    counts: [u32; 2],
    sets: [MoveSet; 2],
    /// Whether `sets` are those of an earlier position. A search leaves them so: it seldom needs
    /// them, and keeping them up would take half of its time.
    sets_are_stale: bool,
    /// Counted when first asked for, and from then on kept up to date.
    bounds: OnceLock<MoveBounds>,
    pub gaps: GapCache,
}

impl LongRow {
    /// Works out the moves of these cells.
    pub fn new(words: Vec<Cells>) -> Box<Self> {
        let mut row = Box::new(Self { words, ..Self::default() });
        row.find_moves();
        row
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
        let mut row = Box::new(self.clone());
        if row.sets_are_stale {
            row.find_moves();
        }
        row
    }

    /// The cells, 64 at a time.
    #[inline]
    pub fn words(&self) -> &[Cells] {
        &self.words
    }

    /// The number of legal moves of `side`.
    #[inline(always)]
    pub fn count(&self, side: Side) -> usize {
        self.counts[side as usize] as usize
    }

    /// The legal moves of `side`.
    #[inline]
    pub fn moves(&self, side: Side) -> Moves<'_> {
        Moves::in_row(&self.words, side, self.count(side))
    }

    /// The move of `side` that has `rank` moves below it.
    #[inline(always)]
    pub fn nth_move(&self, side: Side, rank: usize, cpu: Cpu) -> usize {
        if self.sets_are_stale {
            return self.nth_move_by_listing(side, rank);
        }
        self.sets[side as usize].nth(rank as u32, cpu)
    }

    #[cold]
    fn nth_move_by_listing(&self, side: Side, rank: usize) -> usize {
        self.moves(side).nth(rank).expect("the side to move has a move")
    }

    /// Becomes a copy of `source`, in its own memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        (self.bounds, self.gaps) = (source.bounds.clone(), GapCache::default());
        if source.sets_are_stale {
            return self.find_moves();
        }
        self.sets.iter_mut().zip(&source.sets).for_each(|(own, source)| own.copy_from(source));
        (self.counts, self.sets_are_stale) = (source.counts, false);
    }

    fn find_moves(&mut self) {
        for side in Side::BOTH {
            let moves = |word| moves_in(&self.words, word, side).unwrap_or(0);
            self.counts[side as usize] =
                self.sets[side as usize].fill((0..self.words.len()).map(moves));
        }
        self.sets_are_stale = false;
    }

    /// How many moves each side has left.
    #[inline(always)]
    pub fn bounds(&self) -> &MoveBounds {
        self.bounds.get_or_init(|| MoveBounds::of(&self.words))
    }

    /// Checks and makes a move.
    #[inline(always)]
    pub fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        if !self.sets[side as usize].contains(cell) {
            return Err(why_illegal(&self.words, side, cell));
        }
        self.play_legal(side, cell);
        Ok(())
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    fn play_legal(&mut self, side: Side, cell: usize) {
        if let Some(bounds) = self.bounds.get_mut() {
            bounds.before_move(&self.words, side, cell);
        }
        let (word, low) = (cell / 64, lower_cell(side, cell));
        if is_near_seam(low) {
            return self.step_near_seam(side, cell);
        }
        let low = low % 64;
        let cells = &mut self.words[word];
        cells.toggle(side, 0b11 << low);
        // Only the animal behind, the mover itself and an opponent just beyond gain or lose a move.
        let (behind, beyond) =
            if side == Side::Left { (low - 1, low + 2) } else { (low + 2, low - 1) };
        let (follows, goes_on) = (cells.of(side) >> behind & 1, cells.empty >> beyond & 1);
        let changes = match side {
            Side::Left => 0b0010 + follows + 0b0100 * goes_on,
            Side::Right => 0b0100 + 0b1000 * follows + 0b0010 * goes_on,
        };
        let (gain, blocks) = ((follows + goes_on) as i64 - 1, cells.of(!side) >> beyond & 1 == 1);
        self.toggle_moves(side, word, changes << (low - 1), gain);
        if blocks {
            self.toggle_moves(!side, word, 1 << beyond, -1);
        }
    }

    #[inline(always)]
    fn toggle_moves(&mut self, side: Side, word: usize, changes: u64, gain: i64) {
        self.sets[side as usize].toggle(word, changes, gain);
        self.counts[side as usize] = self.counts[side as usize].wrapping_add(gain as u32);
    }

    /// Makes the move of the animal at `cell`, one cell at a time.
    #[inline(always)]
    fn step_near_seam(&mut self, side: Side, cell: usize) {
        let (behind, next) = (ahead(!side, cell), ahead(side, cell));
        let beyond = ahead(side, next);
        for changed in [cell, next] {
            self.words[changed / 64].toggle(side, 1 << (changed % 64));
        }
        let word_of = |cell: usize| self.words.get(cell / 64).copied().unwrap_or_default();
        let follows = word_of(behind).of(side) >> (behind % 64) & 1 == 1;
        let goes_on = word_of(beyond).empty >> (beyond % 64) & 1 == 1;
        let blocks = word_of(beyond).of(!side) >> (beyond % 64) & 1 == 1;
        self.toggle_moves(side, cell / 64, 1 << (cell % 64), -1);
        if follows {
            self.toggle_moves(side, behind / 64, 1 << (behind % 64), 1);
        }
        if goes_on {
            self.toggle_moves(side, next / 64, 1 << (next % 64), 1);
        } else if blocks {
            self.toggle_moves(!side, beyond / 64, 1 << (beyond % 64), -1);
        }
    }
}

/// Whether a move between the cell `low` and the next can change the moves of a second word.
#[inline(always)]
fn is_near_seam(low: usize) -> bool {
    !(1..=61).contains(&(low % 64))
}

/// The lower of the two cells that a move changes.
#[inline(always)]
fn lower_cell(side: Side, cell: usize) -> usize {
    cell - usize::from(side == Side::Right)
}
