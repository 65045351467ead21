//! Why a run cannot start, or cannot go on.

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::game::Unsolvable;

/// A failure of the library. Its message says what is wrong, and on later lines what to do.
///
/// If an [`io::Error`] caused it, that is its [`source`](std::error::Error::source).
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    #[source]
    source: Option<io::Error>,
}

// An `Error` is never changed once it is made, so it is unwind safe although `io::Error` is not.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The registry has no game of that name.
    UnknownGame,
    /// The game has no strategy of that name.
    UnknownStrategy,
    /// An option is out of range, or does not go with another.
    InvalidOption,
    /// A player's file changed during the run.
    PlayerEdited,
    /// A strategy called [`NoMove::stop`](crate::NoMove::stop), or the referee could not go on.
    Stopped,
    /// A file could not be found, read, understood or written.
    Io,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    /// Turns an error of the engine into one for the library's callers.
    pub(crate) fn of(error: anyhow::Error) -> Self {
        Self {
            kind: error.downcast_ref().map_or(ErrorKind::Io, Self::kind),
            message: format!("{error:#}"),
            source: error.downcast().ok(),
        }
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<Unsolvable> for Error {
    fn from(Unsolvable(why): Unsolvable) -> Self {
        Self::new(ErrorKind::Stopped, why)
    }
}

/// Returns an error of kind [`ErrorKind::InvalidOption`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::InvalidOption, format!($($message)*)).into())
    };
}
pub(crate) use refuse;
