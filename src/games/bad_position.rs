//! The error of reading a position.

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadPosition(pub(in crate::games) String);

impl BadPosition {
    /// `index` counts characters from 0; the message counts from 1, as editors do.
    pub(super) fn at(index: usize, found: char, expected: &str) -> Self {
        Self(format!("character {} is {found:?}, but {expected}", index + 1))
    }
}
