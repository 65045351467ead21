//! The built-in strategies, as values for your own strategies to call.

pub use crate::games::elephants::{Greedy, Hunter};
pub use crate::games::nim::Smart;
pub use crate::roster::{First, Last, Mcts, Perfect, Random, Sloppy};
