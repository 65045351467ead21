//! A game's strategies by name, and the strategies that can play any game.
//!
//! - `entries`: the [`Roster`], which turns a word such as `mcts:200` into a strategy.
//! - `generic`: the roster that every game starts with.
//! - `simple`, `perfect`, `sloppy` and `mcts`: the strategies in that roster.

mod entries;
mod generic;
mod mcts;
mod perfect;
mod simple;
mod sloppy;

pub use entries::{Roster, numbers};
pub use mcts::Mcts;
pub use perfect::Perfect;
pub use simple::{First, Last, Random};
pub use sloppy::Sloppy;
