//! Up to 64 cells as bitboards: a whole short row, or one word of a long one.

use crate::{Density, Dice, IllegalMove, Side};

/// Three bitboards, in which bit i stands for cell i. A cell beyond the end of the row is set in
/// none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    pub elephants: u64,
    pub rhinos: u64,
    pub empty: u64,
}

impl Cells {
    /// Fills the first `len` cells at random.
    #[inline(always)]
    pub fn deal(len: usize, density: Density, dice: &mut Dice) -> Self {
        let on_board = !u64::MAX.unbounded_shl(len as u32);
        let coins = dice.bits();
        let animals = dice.thin_out(on_board, density);
        Self { elephants: animals & coins, rhinos: animals & !coins, empty: on_board & !animals }
    }

    /// The number of cells that are on the board.
    pub fn len(self) -> usize {
        (self.elephants | self.rhinos | self.empty).count_ones() as usize
    }

    /// The animals of `side`.
    #[inline(always)]
    pub fn of(self, side: Side) -> u64 {
        match side {
            Side::Left => self.elephants,
            Side::Right => self.rhinos,
        }
    }

    /// The cells from right to left, with the two kinds of animal swapped.
    #[inline(always)]
    pub fn mirrored(&self) -> Self {
        Self {
            elephants: self.rhinos.reverse_bits(),
            rhinos: self.elephants.reverse_bits(),
            empty: self.empty.reverse_bits(),
        }
    }

    /// The animals of `side` that face an empty cell, given the next word in their direction.
    #[inline(always)]
    pub fn moves(self, side: Side, beyond: Self) -> u64 {
        match side {
            Side::Left => self.elephants & (self.empty >> 1 | beyond.empty << 63),
            Side::Right => self.rhinos & (self.empty << 1 | beyond.empty >> 63),
        }
    }

    /// The moves of `side` when these cells are the whole row.
    #[inline(always)]
    pub fn moves_alone(self, side: Side) -> u64 {
        self.moves(side, Self::default())
    }

    /// Toggles each cell in the mask `cells` between being empty and holding an animal of `side`.
    #[inline(always)]
    pub fn toggle(&mut self, side: Side, cells: u64) {
        self.empty ^= cells;
        match side {
            Side::Left => self.elephants ^= cells,
            Side::Right => self.rhinos ^= cells,
        }
    }

    /// Checks and makes a move when these cells are the whole row.
    #[inline(always)]
    pub fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        if cell >= 64 || self.moves_alone(side) >> cell & 1 == 0 {
            return Err(why_illegal(&[*self], side, cell));
        }
        match side {
            Side::Left => self.toggle(side, 0b11 << cell),
            Side::Right => self.toggle(side, 0b11 << (cell - 1)),
        }
        Ok(())
    }
}

/// The cell that an animal of `side` at `cell` faces. Off the left end, the result wraps to
/// `usize::MAX`, which is on no board. It gives the next word from a word's index in the same way.
#[inline(always)]
pub fn ahead(side: Side, cell: usize) -> usize {
    match side {
        Side::Left => cell.wrapping_add(1),
        Side::Right => cell.wrapping_sub(1),
    }
}

/// The moves of `side` in one word of a row, or `None` beyond the row.
#[inline(always)]
pub fn moves_in(words: &[Cells], word: usize, side: Side) -> Option<u64> {
    let beyond = words.get(ahead(side, word)).copied().unwrap_or_default();
    Some(words.get(word)?.moves(side, beyond))
}

/// The cell as it is written, or `None` off the board.
pub fn symbol(words: &[Cells], cell: usize) -> Option<char> {
    let Cells { elephants, rhinos, empty } = *words.get(cell / 64)?;
    let layers = [(elephants, 'E'), (rhinos, 'R'), (empty, '.')];
    layers.into_iter().find(|(layer, _)| layer >> (cell % 64) & 1 == 1).map(|(_, symbol)| symbol)
}

/// Says why `side` cannot move the animal at `cell`.
#[cold]
pub fn why_illegal(words: &[Cells], side: Side, cell: usize) -> IllegalMove {
    IllegalMove::new(match (side, symbol(words, cell), symbol(words, ahead(side, cell))) {
        (_, None, _) => "that cell is off the board",
        (_, Some('.'), _) => "that cell is empty",
        (Side::Left, Some('R'), _) => "that cell holds a rhino",
        (Side::Right, Some('E'), _) => "that cell holds an elephant",
        (_, _, None) => "that animal faces the end of the row",
        _ => "the cell ahead of that animal is taken",
    })
}
