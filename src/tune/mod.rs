//! Searches for the arguments with which a player wins most.

mod model;
mod parameter;
mod search;
mod tuning;

pub use parameter::Parameter;
pub use tuning::{Tuned, Tuning};
