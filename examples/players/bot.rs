//! A player for Elephants and Rhinos that looks two plies ahead. Improve it, and see how it does:
//!
//!     gauntlet run elephants bot.rs
//!     gauntlet check elephants bot.rs
//!
//! `bot.rs:3` passes it an argument, which is in `std::env::args()`. `gauntlet tune` searches for those.

use std::ops::ControlFlow;
use std::process::ExitCode;

use gauntlet::{Choice, Dice, Elephants, Game, Side, Strategy};

struct Searcher;

impl Strategy<Elephants> for Searcher {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        // Take any randomness from the dice, and every run repeats. To debug, use println!().
        let mut best = (i32::MIN, board.random_move(side, dice));
        let _ = board.clone().try_each_move(side, |cell, after| {
            let score = -search(after, !side, 1);
            if score > best.0 {
                best = (score, cell);
            }
            ControlFlow::<()>::Continue(())
        });
        Ok(best.1)
    }
}

/// How good the board is for the side to move, if both sides play their best for `plies` more moves.
fn search(board: &mut Elephants, side: Side, plies: u32) -> i32 {
    const LOST: i32 = -100_000;
    if plies == 0 {
        // A better guess goes here. `board.gaps()` gives each open gap as a range of cells, and each
        // of `board.herds()` has its `cells`, `elephants`, `rhinos`, `gap` and `free_moves`.
        return board.moves(side).count() as i32 - board.moves(!side).count() as i32;
    }
    let mut best = LOST;
    let _ = board.try_each_move(side, |_, after| {
        best = best.max(-search(after, !side, plies - 1));
        ControlFlow::<()>::Continue(())
    });
    best
}

fn main() -> ExitCode {
    gauntlet::serve(Searcher)
}
