//! A row of more than 64 cells, which updates its legal moves word by word as it changes.

use std::sync::OnceLock;

use super::bounds::MoveBounds;
use super::cells::{Cells, ahead, why_illegal};
use super::gaps::GapCache;
use super::move_set::{MoveSet, SavedWord};
use crate::{Density, Dice, IllegalMove, Side};

/// The cells, with each side's moves.
#[derive(Clone)]
pub struct LongRow {
    words: Vec<Cells>,
    moves: [MoveSet; 2],
    /// Counted when first asked for, and from then on kept up to date.
    bounds: OnceLock<MoveBounds>,
    pub gaps: GapCache,
}

/// One word of a row, and what the row had cached, for [`LongRow::undo`].
pub struct Snapshot {
    cells: Cells,
    moves: [SavedWord; 2],
    bounds: Option<MoveBounds>,
    gaps: Option<usize>,
}

impl LongRow {
    /// Works out the moves of these cells.
    pub fn new(words: Vec<Cells>) -> Box<Self> {
        let moves = Side::BOTH.map(|side| {
            let beyond = |word| words.get(ahead(side, word)).copied().unwrap_or_default();
            MoveSet::new((0..words.len()).map(|word| words[word].moves(side, beyond(word))))
        });
        Box::new(Self { words, moves, bounds: OnceLock::new(), gaps: GapCache::default() })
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

    /// Becomes a copy of `source`, in its own memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.moves.iter_mut().zip(&source.moves).for_each(|(own, source)| own.copy_from(source));
        (self.bounds, self.gaps) = (source.bounds.clone(), GapCache::default());
    }

    /// How many moves each side has left.
    #[inline(always)]
    pub fn bounds(&self) -> &MoveBounds {
        self.bounds.get_or_init(|| MoveBounds::of(&self.words))
    }

    /// Checks and makes a move.
    #[inline(always)]
    pub fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        if !self.moves(side).contains(cell) {
            return Err(why_illegal(&self.words, side, cell));
        }
        self.play_legal(side, cell);
        Ok(())
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub fn play_legal(&mut self, side: Side, cell: usize) {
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
        self.moves[side as usize].toggle(word, changes << (low - 1), gain);
        if blocks {
            self.moves[!side as usize].toggle(word, 1 << beyond, -1);
        }
    }

    /// What it takes to undo any move of an animal in `word`.
    #[inline(always)]
    pub fn snapshot(&mut self, word: usize) -> Snapshot {
        Snapshot {
            cells: self.words[word],
            moves: self.moves.each_ref().map(|moves| moves.save(word)),
            bounds: self.bounds.get_mut().copied(),
            gaps: self.gaps.progress(),
        }
    }

    /// Takes back the last move, before which this snapshot was taken.
    #[inline(always)]
    pub fn undo(&mut self, side: Side, cell: usize, before: &Snapshot) {
        let (word, low) = (cell / 64, lower_cell(side, cell));
        if is_near_seam(low) {
            self.step_near_seam(side, cell);
        } else {
            let (own, other) = (side as usize, !side as usize);
            self.words[word] = before.cells;
            self.moves[own].restore(word, &before.moves[own]);
            // The other side's moves changed only if the move blocked one of its animals.
            let beyond = ahead(side, ahead(side, cell));
            if before.cells.of(!side) >> (beyond % 64) & 1 == 1 {
                self.moves[other].restore(word, &before.moves[other]);
            }
        }
        self.gaps.rewind(before.gaps);
        if self.bounds.get().is_some() {
            self.bounds = before.bounds.map_or_else(OnceLock::new, OnceLock::from);
        }
    }

    /// Makes the move of the animal at `cell`, or takes it back, one cell at a time.
    #[inline(always)]
    fn step_near_seam(&mut self, side: Side, cell: usize) {
        let (behind, next) = (ahead(!side, cell), ahead(side, cell));
        let beyond = ahead(side, next);
        for changed in [cell, next] {
            self.words[changed / 64].toggle(side, 1 << (changed % 64));
        }
        let word_of = |cell: usize| self.words.get(cell / 64).copied().unwrap_or_default();
        self.moves[side as usize].flip(cell);
        if word_of(behind).of(side) >> (behind % 64) & 1 == 1 {
            self.moves[side as usize].flip(behind);
        }
        if word_of(beyond).empty >> (beyond % 64) & 1 == 1 {
            self.moves[side as usize].flip(next);
        } else if word_of(beyond).of(!side) >> (beyond % 64) & 1 == 1 {
            self.moves[!side as usize].flip(beyond);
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
