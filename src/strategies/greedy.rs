//! A first heuristic for Elephants and Rhinos.

use crate::{Choice, Dice, Elephants, Game, Side, Strategy};

/// Leaves the most own moves minus the opponent's; of equals, it plays the lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Strategy<Elephants> for Greedy {
    fn choose(&mut self, board: &Elephants, side: Side, _: &mut Dice) -> Choice<usize> {
        let best = board.moves(side).min_by_key(|&cell| -gain(board, side, cell));
        Ok(best.expect("the side to move has a move"))
    }
}

/// Only the cell behind the animal, and the one beyond its step, can change the difference.
fn gain(board: &Elephants, side: Side, cell: usize) -> i32 {
    let (is_followed, beyond, blocks) = match side {
        Side::Left => {
            (board.has_elephant_at(cell.wrapping_sub(1)), cell + 2, board.has_rhino_at(cell + 2))
        }
        Side::Right => {
            let beyond = cell.wrapping_sub(2);
            (board.has_rhino_at(cell + 1), beyond, board.has_elephant_at(beyond))
        }
    };
    i32::from(is_followed) + i32::from(blocks || board.is_empty_at(beyond))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Density;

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
