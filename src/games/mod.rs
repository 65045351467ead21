//! The built-in games. Each has a folder with its rules, its solver, its own strategies and its view.

mod bad_position;
mod built_in;
pub mod elephants;
mod list;
pub mod nim;

pub use bad_position::BadPosition;
pub use built_in::{BuiltInGame, GameVisitor};
pub use list::{for_each_built_in, is_built_in_strategy};
