//! The built-in games.

mod bad_position;
pub(crate) mod elephants;
mod nim;

pub use bad_position::BadPosition;
pub use elephants::Elephants;
pub use nim::Nim;
