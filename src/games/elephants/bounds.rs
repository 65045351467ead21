//! Bounds on the number of moves that each side can still make. They show when a game is settled.

use super::cells::Cells;
use super::scan::{count_between, next_in, previous_in};
use crate::Side;
use crate::game::Cpu;

/// A lower and an upper bound on each side's remaining moves. Each array has Left first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveBounds {
    /// The side's free moves, which it can make whatever the other side does.
    fewest: [u32; 2],
    /// The side's moves if it took every gap: its free moves, plus each gap's length times the
    /// number of its animals in that herd.
    most: [u32; 2],
}

impl MoveBounds {
    /// Counts the moves on a whole board.
    pub fn of(words: &[Cells]) -> Self {
        Cpu::detect().dispatch(
            #[inline(always)]
            |_| {
                let (left_fewest, left_most) = elephant_bounds(words.iter().copied());
                // On the mirrored board, the rhinos are elephants.
                let (right_fewest, right_most) =
                    elephant_bounds(words.iter().rev().map(Cells::mirrored));
                Self { fewest: [left_fewest, right_fewest], most: [left_most, right_most] }
            },
        )
    }

    /// The side that is sure to outlast the other, with `mover` to move, if the bounds show one.
    #[inline(always)]
    pub fn winner(&self, mover: Side) -> Option<Side> {
        let (own, other) = (mover as usize, !mover as usize);
        if self.fewest[own] > self.most[other] {
            Some(mover)
        } else if self.fewest[other] >= self.most[own] {
            Some(!mover)
        } else {
            None
        }
    }

    /// The side's fewest moves, less its opponent's most.
    #[inline]
    pub fn worst_case_lead(&self, side: Side) -> i64 {
        i64::from(self.fewest[side as usize]) - i64::from(self.most[!side as usize])
    }

    /// Updates the bounds for the legal move that `side` is about to make with the animal at
    /// `cell`.
    ///
    /// This is not inlined, so that it does not slow down games without adjudication.
    #[cold]
    #[inline(never)]
    pub fn before_move(&mut self, words: &[Cells], side: Side, cell: usize) {
        let (own, other) = (side as usize, !side as usize);
        self.most[own] -= 1;
        // For a step into a gap this may wrap below zero, until the herd's gain is added below.
        self.fewest[own] = self.fewest[own].wrapping_sub(1);

        let animals = |cells: &Cells| cells.elephants | cells.rhinos;
        let holds = |cell: &usize, side: Side| words[cell / 64].of(side) >> (cell % 64) & 1 == 1;
        // If the next animal ahead is an opponent, the two are the front animals of their herd.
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

/// The fewest and the most moves that the elephants can still make.
///
/// An empty cell is worth one move for each elephant between it and the last rhino before it. The
/// sum over all empty cells is the most moves. Leaving out the cells in gaps gives the fewest.
#[inline(always)]
fn elephant_bounds(words: impl Iterator<Item = Cells>) -> (u32, u32) {
    let mut most = 0;
    let mut in_gaps = 0;
    // Carried over from earlier words: the number of elephants since the last rhino, and the number
    // of empty cells since the last animal.
    let mut followers = 0;
    let mut trailing = 0;
    for Cells { elephants, rhinos, empty } in words {
        let animals = elephants | rhinos;
        let below_lowest = |mask: u64| mask.wrapping_sub(1) & !mask;
        // The elephants of earlier words can reach every empty cell before this word's first rhino.
        most += followers * (empty & below_lowest(rhinos)).count_ones();

        // The gaps that end in this word: the runs of empty cells just before a rhino.
        let before_rhino = (empty.reverse_bits()
            & !empty.reverse_bits().wrapping_add(rhinos.reverse_bits() << 1))
        .reverse_bits();
        in_gaps += followers * (before_rhino & below_lowest(rhinos)).count_ones();
        // If this word's first animal is a rhino, the empty cells carried over were a gap too.
        if rhinos & animals & animals.wrapping_neg() != 0 {
            in_gaps += followers * trailing;
        }

        // This word's elephants advance together. An addition carries each one across the run of
        // empty cells ahead of it, and those that land on another elephant go on from there.
        let mut layer = elephants;
        while layer != 0 {
            let sum = empty.wrapping_add(layer << 1);
            most += (empty & !sum).count_ones();
            in_gaps += (before_rhino & !sum).count_ones();
            layer = sum & elephants;
        }

        let above_highest = |mask: u64| !u64::MAX.unbounded_shr(mask.leading_zeros());
        followers = if rhinos == 0 { followers } else { 0 }
            + (elephants & above_highest(rhinos)).count_ones();
        trailing =
            if animals == 0 { trailing } else { 0 } + (empty & above_highest(animals)).count_ones();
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
