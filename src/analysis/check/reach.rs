//! Which positions the deals can lead to.

use crate::referee::Deals;
use crate::text::numbers::Sizes;
use crate::{Game, Side};

/// The range of sizes of the starting positions, or `None` if the game does not report sizes.
#[derive(Clone, Copy)]
pub struct Reach(Option<Sizes>);

impl Reach {
    /// Returns the range of sizes that these deals start from.
    pub fn of<G: Game>(deals: &Deals<G>) -> Self {
        match deals {
            Deals::Dealt { sizes, .. } => Self(Some(*sizes)),
            Deals::Listed(starts) => {
                let sizes = || starts.iter().filter_map(|start| G::VIEW.size(start));
                match (sizes().min(), sizes().max()) {
                    (Some(low), Some(high)) => Self(Some(Sizes { low, high })),
                    _ => Self(None),
                }
            }
        }
    }

    /// The size of the largest start, if it is known.
    pub fn largest(self) -> Option<usize> {
        self.0.map(|sizes| sizes.high)
    }

    /// Each small position with each side that can move in it. With `stays_in_reach`, a game whose
    /// positions shrink leaves out those that no deal leads to.
    pub fn small_turns<G: Game>(self, stays_in_reach: bool) -> impl Iterator<Item = (G, Side)> {
        let stays_in_reach = stays_in_reach && G::VIEW.shrinks();
        G::small_positions()
            .filter(move |position| !stays_in_reach || self.includes(position))
            .flat_map(|position| Side::BOTH.map(|side| (position.clone(), side)))
            .filter(|(position, side)| position.has_move(*side))
    }

    /// Whether a game could reach a position of this size. An unknown size counts as reachable.
    pub fn includes<G: Game>(self, position: &G) -> bool {
        let view = G::VIEW;
        let (Some(sizes), Some(size)) = (self.0, view.size(position)) else { return true };
        size <= sizes.high && (size >= sizes.low || view.shrinks())
    }
}
