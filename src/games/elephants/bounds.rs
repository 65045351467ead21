//! How many moves each side can still make, from which a game is known to be settled.

use super::cells::Cells;
use super::scan::{count_between, next_in, previous_in};
use crate::Side;
use crate::cpu::Cpu;

/// For each side, the moves that it has left whatever the other does, and at the most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveBounds {
    /// Its free moves.
    fewest: [u32; 2],
    /// Those, and every gap cell for each of its animals in that herd.
    most: [u32; 2],
}

impl MoveBounds {
    /// Counts the moves on a whole board.
    pub fn of(words: &[Cells]) -> Self {
        Cpu::detect().dispatch(
            #[inline(always)]
            |_| {
                let (left, right) =
                    (room(words.iter().copied()), room(words.iter().rev().map(Cells::mirrored)));
                Self { fewest: [left.0, right.0], most: [left.1, right.1] }
            },
        )
    }

    /// The side that has a move for longer than the other can have one.
    #[inline(always)]
    pub fn winner(&self, mover: Side) -> Option<Side> {
        let (own, other) = (mover as usize, !mover as usize);
        if self.fewest[own] > self.most[other] {
            Some(mover)
        } else {
            (self.fewest[other] >= self.most[own]).then_some(!mover)
        }
    }

    /// Accounts for the legal move that `side` is about to make with the animal at `cell`.
    /// It is kept out of the code of games that are played out.
    #[cold]
    #[inline(never)]
    pub fn before_move(&mut self, words: &[Cells], side: Side, cell: usize) {
        let (own, other) = (side as usize, !side as usize);
        self.most[own] -= 1;
        self.fewest[own] = self.fewest[own].wrapping_sub(1);
        let animals = |cells: &Cells| cells.elephants | cells.rhinos;
        let holds = |cell: &usize, side: Side| words[cell / 64].of(side) >> (cell % 64) & 1 == 1;
        let fronts = match side {
            Side::Left => next_in(words, cell + 1, animals)
                .filter(|next| holds(next, !side))
                .map(|rhino| [cell, rhino]),
            Side::Right => previous_in(words, cell - 1, animals)
                .filter(|next| holds(next, !side))
                .map(|elephant| [elephant, cell]),
        };
        // A step into a gap frees that cell for the mover's animals, and denies it to the others.
        if let Some([elephant, rhino]) = fronts {
            let first = previous_in(words, elephant, |cells| cells.rhinos).unwrap_or(0);
            let last =
                next_in(words, rhino, |cells| cells.elephants).unwrap_or(64 * words.len() - 1);
            let herd = [
                count_between(words, first, elephant, |cells| cells.elephants),
                count_between(words, rhino, last, |cells| cells.rhinos),
            ];
            self.fewest[own] = self.fewest[own].wrapping_add(herd[own]);
            self.most[other] -= herd[other];
        }
    }
}

/// The fewest and the most moves of the elephants.
///
/// An empty cell is worth a move for each elephant between it and the last rhino before it. Those
/// are counted in layers: the cells that come after one elephant, after two in a row, and so on.
#[inline(always)]
fn room(words: impl Iterator<Item = Cells>) -> (u32, u32) {
    let (mut most, mut in_gaps) = (0, 0);
    // The elephants since the last rhino, and the empty cells since the last animal.
    let (mut followers, mut trailing) = (0, 0);
    for Cells { elephants, rhinos, empty } in words {
        let animals = elephants | rhinos;
        let below = |mask: u64| mask.wrapping_sub(1) & !mask;
        most += followers * (empty & below(rhinos)).count_ones();
        // The gaps that end in this word: the runs of empty cells just before a rhino.
        let before_rhino = (empty.reverse_bits()
            & !empty.reverse_bits().wrapping_add(rhinos.reverse_bits() << 1))
        .reverse_bits();
        in_gaps += followers * (before_rhino & below(rhinos)).count_ones();
        if rhinos & animals & animals.wrapping_neg() != 0 {
            in_gaps += followers * trailing;
        }
        let mut layer = elephants;
        while layer != 0 {
            let sum = empty.wrapping_add(layer << 1);
            most += (empty & !sum).count_ones();
            in_gaps += (before_rhino & !sum).count_ones();
            layer = sum & elephants;
        }
        let after = |mask: u64| !u64::MAX.unbounded_shr(mask.leading_zeros());
        followers =
            if rhinos == 0 { followers } else { 0 } + (elephants & after(rhinos)).count_ones();
        trailing = if animals == 0 { trailing } else { 0 } + (empty & after(animals)).count_ones();
    }
    (most - in_gaps, most)
}

#[cfg(test)]
mod tests {
    use super::super::herds::herds;
    use super::*;
    use crate::{Density, Dice, Elephants, Game};

    fn by_herds(board: &Elephants) -> MoveBounds {
        let mut bounds = MoveBounds { fewest: [0; 2], most: [0; 2] };
        for herd in herds(board) {
            for (side, animals) in [herd.elephants, herd.rhinos].into_iter().enumerate() {
                bounds.fewest[side] += herd.free_moves[side] as u32;
                bounds.most[side] += (herd.free_moves[side] + herd.gap.len() * animals) as u32;
            }
        }
        bounds
    }

    #[test]
    fn counting_in_words_and_move_by_move_agree_with_the_herds() {
        let dice = &mut Dice::new(1);
        for (size, density) in (0..600).zip([0.01, 0.05, 0.3, 0.5, 0.9].into_iter().cycle()) {
            let mut board = Elephants::deal(size, Density::new(density).unwrap(), dice);
            let mut bounds = MoveBounds::of(board.words());
            for side in Side::BOTH.into_iter().cycle().take(200) {
                assert_eq!(
                    [bounds, MoveBounds::of(board.words())],
                    [by_herds(&board); 2],
                    "{board}"
                );
                if board.has_move(side) {
                    let cell = board.random_move(side, dice);
                    bounds.before_move(board.words(), side, cell);
                    board.play(side, cell).unwrap();
                }
            }
        }
    }
}
