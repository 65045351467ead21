//! The built-in strategies, as values for your own strategies to call.

mod cancel;
mod factory;
mod failure;
mod generic;
mod mcts;
mod perfect;
mod roster;
mod serve;
mod simple;
mod sloppy;
mod strategy;

pub(crate) use cancel::Cancel;
pub(crate) use factory::{Factory, Memo, Pipelined, Turn};
pub(crate) use failure::{Cause, Detail, Fault, Halt};
pub use mcts::Mcts;
pub use perfect::Perfect;
pub(crate) use roster::{Roster, numbers};
pub(crate) use serve::{DIALECT, REPLY_MARK};
pub use simple::{First, Last, Random};
pub use sloppy::Sloppy;

/// What the crate's root exports from here.
pub(crate) mod interface {
    pub use super::failure::NoMove;
    pub use super::serve::serve;
    pub use super::strategy::{Choice, Strategy};
}

// A strategy for one game lies in that game's folder.
pub use crate::games::elephants::{Greedy, Hunter};
pub use crate::games::nim::Smart;
