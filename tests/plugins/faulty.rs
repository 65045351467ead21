//! The command line with broken Rust strategies, for the tests to run.

use gauntlet::{Choice, Cli, Dice, Nim, NoMove, Side, Strategy};

/// Takes one marble, except from a pile of 13.
struct Unlucky(fn() -> Choice<usize>);

impl Strategy<Nim> for Unlucky {
    fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
        if pile.marbles() == 13 { self.0() } else { Ok(1) }
    }
}

/// Panics on a pile of 13, and on every move after that unless it is made anew.
struct Spoiled(bool);

impl Strategy<Nim> for Spoiled {
    fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
        self.0 |= pile.marbles() == 13;
        assert!(!self.0, "unlucky number");
        Ok(1)
    }
}

fn main() -> std::process::ExitCode {
    Cli::new()
        .strategy("cheats", "", || Unlucky(|| Ok(7)))
        .strategy("resigns", "", || Unlucky(|| Err(NoMove::forfeit("too hard"))))
        .strategy("stops", "", || Unlucky(|| Err(NoMove::stop("out of paper"))))
        .strategy("panics", "", || Spoiled(false))
        .run()
}
