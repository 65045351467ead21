//! Why a run cannot start, or cannot go on.

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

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
            message: with_method_names(&format!("{error:#}")),
            source: error.downcast().ok(),
        }
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Command-line options that occur in messages, each with the method that a library user would call
/// instead. An entry must come before any other entry that is a prefix of it.
const METHOD_NAMES: &[(&str, &str)] = &[
    ("--deal contested", "`contested`"),
    ("--deal random", "no `contested`"),
    ("--sprt 0%,0.5%", "`sprt(0.0, 0.5)`"),
    ("with another --out", "without `resume`"),
    ("`gauntlet run`", "`Tournament::gauntlet`"),
    ("`gauntlet list` shows them all", "a `Registry` shows them all with `{:?}`"),
    ("`tournament --update`", "`update`"),
    ("--adjudicate", "`adjudicate`"),
    ("--correct-luck", "`correct_luck`"),
    ("--deal", "`contested`"),
    ("--density", "`density`"),
    ("--games", "`games`"),
    ("--jobs", "`jobs`"),
    ("--move-time", "`move_time`"),
    ("--resume", "`resume`"),
    ("--seed", "`seed`"),
    ("--shard", "`shard`"),
    ("--size", "`size`"),
    ("--sprt", "`sprt`"),
    ("--starts", "`starts`"),
];

/// Replaces the command line's options in a message with the library's methods. Only whole words
/// are replaced, so a player's own argument, as in `bot.py:--seed=1`, stays as it is.
fn with_method_names(message: &str) -> String {
    let mut translated = String::new();
    let mut rest = message;
    while let Some(first) = rest.chars().next() {
        let is_word_start = translated.is_empty() || translated.ends_with([' ', '\n']);
        let ends_word =
            |after: &str| after.is_empty() || after.starts_with([' ', '\n', ',', ':', ';']);
        let found = METHOD_NAMES
            .iter()
            .find(|(option, _)| is_word_start && rest.strip_prefix(option).is_some_and(ends_word));
        if let Some((option, method)) = found {
            translated += method;
            rest = &rest[option.len()..];
        } else {
            translated.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    translated
}

/// Returns an error of kind [`ErrorKind::InvalidOption`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::InvalidOption, format!($($message)*)).into())
    };
}
pub(crate) use refuse;
