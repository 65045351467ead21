//! Small helpers that every part uses to read and write text for people.

#[cfg(feature = "cli")]
mod columns;
mod grouping;
pub mod numbers;
#[cfg(feature = "cli")]
mod short_names;
pub mod terms;
mod wording;

#[cfg(feature = "cli")]
pub use columns::layout;
pub use grouping::group_by;
#[cfg(feature = "cli")]
pub use short_names::{ShortNames, fitted};
pub use wording::*;
