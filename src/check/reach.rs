//! Which positions the deals can lead to.

use crate::Game;
use crate::numbers::Sizes;
use crate::referee::Deals;
use crate::views::view;

/// The sizes of the starts, if the game tells them.
#[derive(Clone, Copy)]
pub struct Reach(Option<Sizes>);

impl Reach {
    /// That of these deals.
    pub fn of<G: Game>(deals: &Deals<G>) -> Self {
        Self(match deals {
            Deals::Dealt { sizes, .. } => Some(*sizes),
            Deals::Listed(starts) => {
                let sizes = || starts.iter().filter_map(|start| view().size(start));
                sizes().min().zip(sizes().max()).map(|(low, high)| Sizes { low, high })
            }
        })
    }

    /// Whether a game could come to a position of this size.
    pub fn includes<G: Game>(self, position: &G) -> bool {
        let view = view::<G>();
        self.0
            .zip(view.size(position))
            .is_none_or(|(sizes, size)| size <= sizes.high && (size >= sizes.low || view.shrinks()))
    }
}
