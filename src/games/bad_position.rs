//! The error of reading a position.

use std::fmt::{self, Display};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadPosition(pub(in crate::games) String);

impl Display for BadPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadPosition {}

impl BadPosition {
    /// `index` counts characters from 0; the message counts from 1, as editors do.
    pub(super) fn at(index: usize, found: char, expected: &str) -> Self {
        Self(format!("character {} is {found:?}, but {expected}", index + 1))
    }
}
