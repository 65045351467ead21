//! A row of more than 64 cells, which updates its legal moves incrementally as it changes.
//!
//! This file has the row and its ordinary moves. `undo` has the cheaper moves that a search makes
//! and takes back. A search's *visitor* is the closure that was given to `Game::try_each_move`.

mod undo;

use std::sync::OnceLock;

use super::bounds::MoveBounds;
use super::cells::{Cells, ahead, moves_in, why_illegal};
use super::gaps::GapCache;
use super::move_set::MoveSet;
use super::moves::Moves;
use crate::game::Cpu;
use crate::{Density, Dice, IllegalMove, Side};

/// The panic message for a visitor that replaces the board, which a search cannot undo.
pub const REPLACED_IN_SEARCH: &str =
    "the visitor of `try_each_move` must not assign another board to the one that it gets";

/// The cells of a long board, with each side's legal moves. Each array has Left first.
#[derive(Clone, Default)]
pub struct LongRow {
    words: Vec<Cells>,
    /// The number of each side's legal moves, which is always up to date.
    counts: [u32; 2],
    /// Each side's legal moves.
    sets: [MoveSet; 2],
    /// Whether `sets` belong to an earlier position. A search does not update them, since it seldom
    /// needs them and the updates would take half of its time.
    sets_are_stale: bool,
    /// The bounds on the remaining moves. They are counted on first use, and then kept up to date.
    bounds: OnceLock<MoveBounds>,
    pub gaps: GapCache,
    /// The row as a search left it, if the search's visitor has changed it since.
    before_visitor: Option<Box<LongRow>>,
}

impl LongRow {
    /// A row of these cells, with its legal moves worked out.
    pub fn new(words: Vec<Cells>) -> Box<Self> {
        let mut row = Box::new(Self { words, ..Self::default() });
        row.find_moves();
        row
    }

    /// Deals a row of `size` cells. It takes a key for new dice, because a reference to the
    /// caller's dice would keep those out of registers.
    pub fn deal(size: usize, density: Density, key: u64) -> Box<Self> {
        let dice = &mut Dice::new(key);
        let lengths = (0..size).step_by(64).map(|start| (size - start).min(64));
        Self::new(lengths.map(|len| Cells::deal(len, density, dice)).collect())
    }

    /// Clones the row. This is not inlined, to keep the game loop's code small.
    #[inline(never)]
    pub fn boxed_clone(&self) -> Box<Self> {
        let mut row = Box::new(self.clone());
        row.before_visitor = None;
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

    /// Makes this row a copy of `source`, reusing its allocations.
    pub fn copy_from(&mut self, source: &Self) {
        if self.sets_are_stale {
            self.prepare_for_visitor();
        }
        self.words.clone_from(&source.words);
        self.bounds = source.bounds.clone();
        self.gaps = GapCache::default();
        if source.sets_are_stale {
            return self.find_moves();
        }
        for (own, source) in self.sets.iter_mut().zip(&source.sets) {
            own.copy_from(source);
        }
        self.counts = source.counts;
        self.sets_are_stale = false;
    }

    /// Works out both sides' legal moves from the cells.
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
        if self.sets_are_stale {
            self.prepare_for_visitor();
        }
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
        let word = cell / 64;
        let low = lower_cell(side, cell);
        if is_near_seam(low) {
            return self.step_near_seam(side, cell);
        }
        let low = low % 64;
        let cells = &mut self.words[word];
        cells.toggle(side, 0b11 << low);

        // Only the animal behind, the mover itself and an opponent just beyond gain or lose a move.
        let (behind, beyond) =
            if side == Side::Left { (low - 1, low + 2) } else { (low + 2, low - 1) };
        let follows = cells.of(side) >> behind & 1;
        let goes_on = cells.empty >> beyond & 1;
        // The four bits stand for the cells from `low - 1` to `low + 2`. The move just made goes.
        // The animal behind gains a move if it `follows`, and the mover gains one if it `goes_on`.
        let changes = match side {
            Side::Left => 0b0010 + follows + 0b0100 * goes_on,
            Side::Right => 0b0100 + 0b1000 * follows + 0b0010 * goes_on,
        };
        let gain = (follows + goes_on) as i64 - 1;
        let blocks = cells.of(!side) >> beyond & 1 == 1;
        self.toggle_moves(side, word, changes << (low - 1), gain);
        if blocks {
            self.toggle_moves(!side, word, 1 << beyond, -1);
        }
    }

    /// Toggles the moves of `side` in the mask `changes`, which changes their number by `gain`.
    #[inline(always)]
    fn toggle_moves(&mut self, side: Side, word: usize, changes: u64, gain: i64) {
        self.sets[side as usize].toggle(word, changes, gain);
        self.counts[side as usize] = self.counts[side as usize].wrapping_add(gain as u32);
    }

    /// Makes a move whose effects may reach into a second word, so each cell is updated separately.
    #[inline(always)]
    fn step_near_seam(&mut self, side: Side, cell: usize) {
        let behind = ahead(!side, cell);
        let next = ahead(side, cell);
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
