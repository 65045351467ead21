//! How a command ends, and its exit status.

use std::io;

use anyhow::Result;

use super::terminal;
use crate::classroom::NoSandbox;
use crate::platform::host::INTERRUPTED;
use crate::platform::interrupt::interrupted;
use crate::{Error, ErrorKind};

/// The exit status for a mistake in the command as it was typed.
const USAGE_ERROR: u8 = 2;

/// How a command ended, when it has no error left to report. Each value is the exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Interrupted = INTERRUPTED as isize,
}

impl Exit {
    /// Returns `Failed` if `failed` is true, and otherwise `Done`.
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
        terminal::error(&format!("{error:#}{}", sandbox_advice(&error).unwrap_or_default()));
    }
    if interrupted() {
        INTERRUPTED
    } else if is_closed_pipe(&error) {
        Exit::Done as u8
    } else if error.downcast_ref().is_some_and(is_usage) {
        USAGE_ERROR
    } else {
        Exit::Failed as u8
    }
}

/// If the error is that no sandbox is available, returns advice on how to run without one.
fn sandbox_advice(error: &anyhow::Error) -> Option<String> {
    if !error.is::<NoSandbox>() {
        return None;
    }
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    words.push("--no-sandbox".into());
    let command = terminal::own_command(&words);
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

/// Whether the error only means that the reader of our output has closed the pipe, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
