//! A first heuristic for Elephants and Rhinos.

use crate::{Choice, Dice, Elephants, Side, Strategy};

/// Maximises its own number of legal moves minus the opponent's, one move ahead. Among equal moves
/// it plays the lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Strategy<Elephants> for Greedy {
    fn choose(&mut self, board: &Elephants, side: Side, _: &mut Dice) -> Choice<usize> {
        // A move can gain in two ways: by freeing the animal behind, and by either keeping a move
        // for the same animal or blocking an opponent. The best move is the first with the most
        // gains.
        let mut with_one = None;
        let mut with_none = None;
        for (word, effects) in board.moves_by_effect(side).enumerate() {
            let gains_behind = effects.freeing;
            let gains_ahead = effects.continuing | effects.blocking;
            let first = |mask: u64| (mask != 0).then(|| 64 * word + mask.trailing_zeros() as usize);
            if let Some(with_both) = first(gains_behind & gains_ahead) {
                return Ok(with_both);
            }
            with_one = with_one.or(first(gains_behind | gains_ahead));
            with_none = with_none.or(first(effects.moves));
        }
        Ok(with_one.or(with_none).expect("the side to move has a move"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Density, Game};

    #[test]
    fn it_plays_as_if_it_counted_the_moves_after_each_move() {
        let dice = &mut Dice::new(1);
        for (size, side) in (2..2_000).map(|n| (n % 150, Side::BOTH[n / 150 % 2])) {
            let board = Elephants::deal(size, Density::new(0.6).unwrap(), dice);
            let deficit = |&cell: &usize| {
                let mut after = board.clone();
                after.play(side, cell).unwrap();
                after.moves(!side).count() as i64 - after.moves(side).count() as i64
            };
            if let Some(best) = board.moves(side).min_by_key(deficit) {
                assert_eq!(Greedy.choose(&board, side, dice).unwrap(), best, "{side} on {board}");
            }
        }
    }
}
