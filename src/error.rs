//! Why a run cannot start, or cannot go on.

/// A failure of the library. Its message says what is wrong, and on later lines what to do.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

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
        Self { kind, message: message.into() }
    }

    /// Flattens an error and its contexts, for the library's callers.
    pub(crate) fn of(error: anyhow::Error) -> Self {
        Self::new(error.downcast_ref().map_or(ErrorKind::Io, Self::kind), format!("{error:#}"))
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Returns an error of kind [`ErrorKind::InvalidOption`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::InvalidOption, format!($($message)*)).into())
    };
}
pub(crate) use refuse;
