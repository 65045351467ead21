//! Runs a compiler or another tool, and keeps what it prints.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::Launch;
use crate::files::read_text;

/// How the reason begins when a project has errors of its own.
pub const DOES_NOT_COMPILE: &str = "it does not compile";

/// A tool did not end within this time.
#[derive(Debug, thiserror::Error)]
#[error("it took over {0:?}")]
pub struct TooSlow(Duration);

/// Runs a tool in `folder`, without input, and returns its exit status and all that it printed.
pub fn run_tool(launch: &Launch, folder: &Path, limit: Duration) -> Result<(ExitStatus, String)> {
    // A file cannot fill up, as a pipe would while we wait.
    let printed = tempfile::NamedTempFile::new()?;
    let mut command = launch.command();
    command.current_dir(folder).stdin(Stdio::null());
    command.stdout(printed.as_file().try_clone()?).stderr(printed.as_file().try_clone()?);

    let mut tool = launch
        .start(command)
        .with_context(|| format!("cannot run {}", launch.words[0].display()))?;
    let status = tool.wait(limit).ok_or(TooSlow(limit))?;
    Ok((status, read_text(printed.path())?))
}
