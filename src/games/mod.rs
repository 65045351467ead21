//! The built-in games.

pub(crate) mod elephants;
mod nim;

pub use elephants::Elephants;
pub use nim::Nim;

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadPosition(String);

impl BadPosition {
    /// `index` counts characters from 0; the message counts from 1, as editors do.
    fn at(index: usize, found: char, expected: &str) -> Self {
        Self(format!("character {} is {found:?}, but {expected}", index + 1))
    }
}
