//! How each game looks to a person. The defaults suit any game.

mod board;
mod by_game;
mod pile;
mod view;

pub use by_game::view;
pub use view::{Reason, View, listed, spaced};
