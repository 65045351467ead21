//! A strategy of your own, with the whole command line at native speed.
//!
//! Use this as the `main.rs` of a crate that depends on `gauntlet-referee`, or try it here:
//!
//!     cargo run --release --example own_strategy -- run elephants blocker random perfect

use std::process::ExitCode;

use gauntlet::{Choice, Cli, Dice, Elephants, Game, Side, Strategy};

/// Takes a cell that an opposing animal wants too, and else plays at random.
struct Blocker;

impl Strategy<Elephants> for Blocker {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        let blocks = |&cell: &usize| match side {
            Side::Left => board.has_rhino_at(cell + 2),
            Side::Right => cell >= 2 && board.has_elephant_at(cell - 2),
        };
        Ok(board.moves(side).find(blocks).unwrap_or_else(|| board.random_move(side, dice)))
    }
}

fn main() -> ExitCode {
    Cli::new().strategy("blocker", "takes the cells that the opponent wants", || Blocker).run()
}
