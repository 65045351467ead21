//! Where a gauntlet's starts come from.

use crate::numbers::Sizes;
use crate::{Density, Dice, Game, Side};

/// Which deals to keep: all, or those that whoever moves first can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DealKind {
    Random,
    Contested,
}

/// A listed start is played with each first mover, and from each seat.
pub const GAMES_PER_START: u64 = 4;

/// The source of each pair's start.
pub enum Deals<G> {
    /// Dealt at a size drawn evenly; if `contested`, again until whoever moves first can win.
    Dealt { sizes: Sizes, density: Density, contested: bool },
    /// These in turn, each for two pairs: once with Left, and once with Right, moving first.
    Listed(Vec<G>),
}

impl<G: Game> Deals<G> {
    /// Contested deals, unless a fixed trial finds fewer than one such start in a thousand.
    pub fn contested(sizes: Sizes, density: Density) -> Option<Self> {
        const TRIALS: usize = 10_000;
        let mut dice = Dice::new(0);
        let starts = (0..TRIALS).map(|_| draw::<G>(&sizes, density, &mut dice));
        starts.filter(is_contested).nth(TRIALS / 1_000 - 1)?;
        Some(Self::Dealt { sizes, density, contested: true })
    }

    /// The start of both games of `pair`.
    #[inline(always)]
    pub fn start(&self, pair: u64, mut dice: Dice) -> G {
        match self {
            Self::Dealt { sizes, density, contested: false } => draw(sizes, *density, &mut dice),
            _ => self.chosen_start(pair, dice),
        }
    }

    /// Kept out of line, so that plain deals stay in registers.
    #[inline(never)]
    fn chosen_start(&self, pair: u64, mut dice: Dice) -> G {
        match self {
            Self::Dealt { sizes, density, .. } => loop {
                let start = draw(sizes, *density, &mut dice);
                if is_contested(&start) {
                    return start;
                }
            },
            Self::Listed(starts) => starts[(pair / 2 % starts.len() as u64) as usize].clone(),
        }
    }

    /// The number of listed starts.
    pub fn start_count(&self) -> Option<u64> {
        match self {
            Self::Dealt { .. } => None,
            Self::Listed(starts) => Some(starts.len() as u64),
        }
    }
}

/// Left moves first in even pairs, and Right in odd ones.
#[inline(always)]
pub fn first_mover(pair: u64) -> Side {
    if pair.is_multiple_of(2) { Side::Left } else { Side::Right }
}

#[inline(always)]
fn draw<G: Game>(sizes: &Sizes, density: Density, dice: &mut Dice) -> G {
    let size = sizes.low + dice.below(sizes.high - sizes.low + 1);
    G::deal(size, density, dice)
}

fn is_contested<G: Game>(start: &G) -> bool {
    G::SOLVER.is_some_and(|solver| solver.is_contested(start))
}
