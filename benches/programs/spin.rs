//! A player whose time is known: it takes as many steps as its argument says, and plays its first move.

use gauntlet::{Choice, Dice, Elephants, Game, Side, Strategy};

struct Spin(u32);

impl Strategy<Elephants> for Spin {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        // Each step needs the one before it, so that none can be skipped.
        let step = |state: u64, _| (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        std::hint::black_box((0..self.0).fold(dice.bits(), step));
        Ok(board.moves(side).next().expect("it is asked only when it has a move"))
    }
}

fn main() -> std::process::ExitCode {
    let steps = std::env::args().nth(1).and_then(|steps| steps.parse().ok());
    gauntlet::serve(Spin(steps.expect("it takes a number of steps")))
}
