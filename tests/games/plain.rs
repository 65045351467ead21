//! The rules written the obvious way, to hold the fast code against. The benchmarks share it.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::hash::Hash;
use std::str::FromStr;

use gauntlet::{Dealing, Density, Dice, Elephants, Game, IllegalMove, Nim, Side};

/// Elephants and Rhinos, cell by cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlainBoard(Vec<u8>);

impl PlainBoard {
    fn destination(&self, side: Side, cell: usize) -> Option<usize> {
        let (animal, ahead) = match side {
            Side::Left => (b'E', cell.checked_add(1)?),
            Side::Right => (b'R', cell.checked_sub(1)?),
        };
        (*self.0.get(cell)? == animal && *self.0.get(ahead)? == b'.').then_some(ahead)
    }
}

impl Game for PlainBoard {
    type Move = usize;

    const NAME: &'static str = Elephants::NAME;
    const SUMMARY: &'static str = Elephants::SUMMARY;
    const DEALING: Dealing = Elephants::DEALING;

    fn deal(size: usize, density: Density, dice: &mut Dice) -> Self {
        let mut cell = || if dice.chance(density.get()) { b"ER"[dice.below(2)] } else { b'.' };
        Self((0..size).map(|_| cell()).collect())
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&cell| self.destination(side, cell).is_some())
    }

    fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        let ahead = self.destination(side, cell).ok_or(IllegalMove::new("it is illegal"))?;
        self.0.swap(cell, ahead);
        Ok(())
    }
}

impl Display for PlainBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() { "[]" } else { str::from_utf8(&self.0).unwrap() })
    }
}

impl FromStr for PlainBoard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(text.trim_matches(['[', ']']).into()))
    }
}

/// Nim, as its rules are worded.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlainPile(usize);

impl Game for PlainPile {
    type Move = usize;

    const NAME: &'static str = Nim::NAME;
    const SUMMARY: &'static str = Nim::SUMMARY;
    const DEALING: Dealing = Nim::DEALING;

    fn deal(size: usize, _: Density, _: &mut Dice) -> Self {
        Self(size)
    }

    fn moves(&self, _: Side) -> impl Iterator<Item = usize> {
        1..=self.0 / 2
    }

    fn play(&mut self, _: Side, take: usize) -> Result<(), IllegalMove> {
        if take < 1 || take > self.0 / 2 {
            return Err(IllegalMove::new("it is illegal"));
        }
        self.0 -= take;
        Ok(())
    }
}

impl Display for PlainPile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for PlainPile {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Reads a position that is known to be good.
pub fn position<G: Game>(text: impl Display) -> G {
    text.to_string().parse().unwrap_or_else(|why| panic!("{text}: {why}"))
}

/// The position after a legal move.
pub fn after<G: Game>(position: &G, side: Side, chosen: G::Move) -> G {
    let mut next = position.clone();
    next.play(side, chosen).unwrap();
    next
}

/// Whether `mover` wins, by exhaustive search.
pub fn search<G: Game + Hash>(
    position: &G,
    mover: Side,
    known: &mut HashMap<(G, Side), bool>,
) -> bool {
    let key = (position.clone(), mover);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let wins =
        position.moves(mover).any(|chosen| !search(&after(position, mover, chosen), !mover, known));
    known.insert(key, wins);
    wins
}
