//! The built-in strategies, as values for your own strategies to call.

pub(crate) mod built_in;
mod greedy;
mod hunter;
mod mcts;
mod perfect;
mod roster;
mod simple;
mod sloppy;
mod smart;

pub use greedy::Greedy;
pub use hunter::Hunter;
pub use mcts::Mcts;
pub use perfect::Perfect;
pub(crate) use roster::{Roster, numbers};
pub use simple::{First, Last, Random};
pub use sloppy::Sloppy;
pub use smart::Smart;
