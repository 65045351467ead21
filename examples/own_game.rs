//! A game of your own, with the whole command line and a solver.
//!
//! Use this as the `main.rs` of a crate that depends on `gauntlet-referee`, or try it here:
//!
//!     cargo run --release --example own_game -- solve squares 20

use std::fmt::{self, Display};
use std::num::ParseIntError;
use std::process::ExitCode;
use std::str::FromStr;

use gauntlet::{Cli, Dealing, Density, Dice, Game, IllegalMove, Side, Solver};

/// A pile of marbles. A move takes 1, 4, 9 or any other square number of them.
#[derive(Clone, PartialEq, Eq)]
struct Squares(usize);

impl Game for Squares {
    type Move = usize;

    const NAME: &'static str = "squares";
    const SUMMARY: &'static str = "take a square number of marbles; whoever takes the last wins";
    const DEALING: Dealing = Dealing::new(10..=100, 0..=10_000, "marbles");
    const SOLVER: Option<Solver<Self>> = Some(Solver::exhaustive());

    fn deal(size: usize, _: Density, _: &mut Dice) -> Self {
        Self(size)
    }

    fn moves(&self, _: Side) -> impl Iterator<Item = usize> {
        (1..=self.0.isqrt()).map(|root| root * root)
    }

    fn play(&mut self, _: Side, take: usize) -> Result<(), IllegalMove> {
        if take == 0 || take > self.0 || take.isqrt().pow(2) != take {
            return Err(IllegalMove::new(
                "a move takes a square number of the marbles that are left",
            ));
        }
        self.0 -= take;
        Ok(())
    }

    fn small_positions() -> impl Iterator<Item = Self> {
        (1..=100).map(Self)
    }
}

impl Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Squares {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

fn main() -> ExitCode {
    Cli::new().game::<Squares>().run()
}
