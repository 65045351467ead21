//! A third game, which gets the commands and the generic strategies for free.
//!
//!     cargo run --release --example toads_and_frogs -- tournament toads
//!
//! Left moves a toad to the right, and Right a frog to the left: a step into an empty cell, or a
//! hop over one opposing animal into one. A move is the animal's cell.

use std::fmt::{self, Display};
use std::process::ExitCode;
use std::str::FromStr;

use gauntlet::{Cli, Dealing, Density, Dice, Game, IllegalMove, Side};

/// A row of `T`, `F` and `.`.
#[derive(Clone, PartialEq, Eq)]
struct ToadsAndFrogs(Vec<char>);

impl ToadsAndFrogs {
    /// Where the animal of `side` on `cell` would land.
    fn landing(&self, side: Side, cell: usize) -> Option<usize> {
        let (own, other, direction) = match side {
            Side::Left => ('T', 'F', 1),
            Side::Right => ('F', 'T', -1),
        };
        let at = |distance: isize| self.0.get(cell.checked_add_signed(distance * direction)?);
        match (*at(0)? == own, *at(1)?, at(2)) {
            (true, '.', _) => cell.checked_add_signed(direction),
            (true, next, Some('.')) if next == other => cell.checked_add_signed(2 * direction),
            _ => None,
        }
    }
}

impl Game for ToadsAndFrogs {
    type Move = usize;

    const NAME: &'static str = "toads";
    const SUMMARY: &'static str = "toads and frogs step, or hop over each other";
    const DEALING: Dealing = Dealing::new(10..=30, 1..=1_000, "cells").with_density(0.6);

    fn deal(size: usize, density: Density, dice: &mut Dice) -> Self {
        let mut cell = || if dice.chance(density.get()) { ['T', 'F'][dice.below(2)] } else { '.' };
        Self((0..size).map(|_| cell()).collect())
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&cell| self.landing(side, cell).is_some())
    }

    fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        let landing = self.landing(side, cell).ok_or(IllegalMove::new("nothing there can move"))?;
        self.0.swap(cell, landing);
        Ok(())
    }
}

impl Display for ToadsAndFrogs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(&self.0))
    }
}

impl FromStr for ToadsAndFrogs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.chars().find(|cell| !"TF.".contains(*cell)) {
            Some(cell) => Err(format!("{cell:?} is not T, F or '.'")),
            None => Ok(Self(text.chars().collect())),
        }
    }
}

fn main() -> ExitCode {
    Cli::new().game::<ToadsAndFrogs>().run()
}
