//! Which view a game has.

use std::any::Any;

use super::View;
use super::board::BoardView;
use super::pile::PileView;
use crate::{Elephants, Game, Nim};

/// The view of a game that has none of its own.
struct PlainView;

impl<G: Game> View<G> for PlainView {}

/// The view of `G`.
pub fn view<G: Game>() -> &'static dyn View<G> {
    let own: [&dyn Any; 2] =
        [&(&PileView as &dyn View<Nim>), &(&BoardView as &dyn View<Elephants>)];
    own.into_iter().find_map(|view| view.downcast_ref().copied()).unwrap_or(&PlainView)
}
