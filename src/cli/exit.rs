//! How a command ends, and its exit status.

use std::io;

use anyhow::Result;

use super::terminal;
use crate::platform::signals;

/// The end of a command that has said all there is to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Interrupted = signals::INTERRUPTED as isize,
}

impl Exit {
    /// `Failed` or `Done`.
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Done }
    }
}

/// A mistake in the command as typed. Lines after the first say what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Returns a [`Usage`] error.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::cli::exit::Usage(format!($($message)*)).into())
    };
}
pub(super) use refuse;

/// Reports any error, and gives the exit status.
pub fn status(outcome: Result<Exit>) -> u8 {
    let error = match outcome {
        Ok(exit) => return exit as u8,
        Err(error) => error,
    };
    if !is_closed_pipe(&error) {
        terminal::error(&format!("{error:#}"));
    }
    if signals::interrupted() {
        signals::INTERRUPTED
    } else if is_closed_pipe(&error) {
        0
    } else if error.is::<Usage>() {
        2
    } else {
        1
    }
}

/// Whether the reader has simply had enough, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
