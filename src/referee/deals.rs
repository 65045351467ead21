//! Where the starting positions of a matchup come from.

use crate::text::numbers::Sizes;
use crate::{Density, Dice, Game, Side};

/// Which deals to keep: all, or those that whoever moves first can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(clap::ValueEnum, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum DealFilter {
    Random,
    Contested,
}

/// A listed start is played with each first mover, and from each seat.
pub const GAMES_PER_START: u64 = 4;

/// The source of each pair's start.
pub enum Deals<G> {
    /// Random starts, each at a size drawn uniformly from `sizes`. If `contested`, a start is dealt
    /// again until whoever moves first can win it.
    Dealt { sizes: Sizes, density: Density, contested: bool },
    /// The listed starts in turn. Each serves two pairs: Left moves first in one, and Right in the
    /// other.
    Listed(Vec<G>),
}

impl<G: Game> Deals<G> {
    /// Contested deals, or `None` if they are too rare to deal: fewer than one start in a thousand,
    /// in a trial with a fixed seed.
    pub fn contested(sizes: Sizes, density: Density) -> Option<Self> {
        const TRIALS: usize = 10_000;
        const NEEDED: usize = TRIALS / 1_000;
        let mut dice = Dice::new(0);
        let starts = (0..TRIALS).map(|_| draw::<G>(&sizes, density, &mut dice));
        let found = starts.filter(is_contested).take(NEEDED).count();
        if found < NEEDED {
            return None;
        }
        Some(Self::Dealt { sizes, density, contested: true })
    }

    /// The start of both games of `pair`.
    #[inline(always)]
    pub fn start(&self, pair: u64, mut dice: Dice) -> G {
        match self {
            Self::Dealt { sizes, density, contested: false } => draw(sizes, *density, &mut dice),
            _ => self.contested_or_listed_start(pair, dice),
        }
    }

    /// The slow cases of [`start`](Self::start). They are not inlined, so that plain deals stay in
    /// registers.
    #[inline(never)]
    fn contested_or_listed_start(&self, pair: u64, mut dice: Dice) -> G {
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

    /// The number of listed starts, or `None` if starts are dealt.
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

/// Deals one start, at a random size.
#[inline(always)]
fn draw<G: Game>(sizes: &Sizes, density: Density, dice: &mut Dice) -> G {
    let size = sizes.low + dice.below(sizes.high - sizes.low + 1);
    G::deal(size, density, dice)
}

fn is_contested<G: Game>(start: &G) -> bool {
    G::SOLVER.is_some_and(|solver| solver.is_contested(start))
}
