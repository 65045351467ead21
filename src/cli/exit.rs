//! How a command ends, and its exit status.

use std::io;

use anyhow::Result;

use super::terminal;
use crate::grade::NoSandbox;
use crate::platform::host::INTERRUPTED;
use crate::platform::interrupt::interrupted;
use crate::{Error, ErrorKind};

/// The end of a command that has said all there is to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Interrupted = INTERRUPTED as isize,
}

impl Exit {
    /// `Failed` or `Done`.
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Done }
    }
}

/// Reports any error, and gives the exit status.
pub fn status(outcome: Result<Exit>) -> u8 {
    let error = match outcome {
        Ok(exit) => return exit as u8,
        Err(error) => error,
    };
    if !is_closed_pipe(&error) {
        terminal::error(&format!("{error:#}{}", advice(&error).unwrap_or_default()));
    }
    if interrupted() {
        INTERRUPTED
    } else if is_closed_pipe(&error) {
        0
    } else if error.downcast_ref().is_some_and(is_usage) {
        2
    } else {
        1
    }
}

/// How to go on without a sandbox, if the lack of one is the error.
fn advice(error: &anyhow::Error) -> Option<String> {
    error.downcast_ref::<NoSandbox>()?;
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into());
    let command = terminal::own_command(&words.chain(["--no-sandbox".into()]).collect::<Vec<_>>());
    let as_root = if cfg!(target_os = "linux") {
        "\nfor other people's code, root can add --run-as nobody"
    } else {
        ""
    };
    Some(format!("\nif the code is your own, run it with all of your rights: {command}{as_root}"))
}

/// Whether the mistake is in the command as typed.
fn is_usage(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::UnknownGame | ErrorKind::UnknownStrategy | ErrorKind::InvalidOption
    )
}

/// Whether the reader of our printing has simply had enough, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
