//! An output with unfinished work beside it.

use std::cell::Cell;

use anyhow::Result;

use super::Output;
use crate::error::refuse;

/// FILE, and `FILE.partial` while the work is unfinished.
pub struct Checkpointed {
    pub output: Output,
    /// A pipe or a device has none.
    pub partial: Option<Output>,
    has_warned: Cell<bool>,
}

impl Checkpointed {
    /// Writes nothing yet.
    pub fn new(output: Output) -> Self {
        Self { partial: output.beside("partial"), output, has_warned: Cell::new(false) }
    }

    /// Fails unless this is a regular file.
    pub fn check_resumable(&self) -> Result<()> {
        if self.partial.is_none() {
            refuse!("--resume needs --out to name a file, not a pipe or a device")
        }
        Ok(())
    }

    /// `FILE.partial`, if an interrupted run has left it.
    pub fn unfinished(&self) -> Option<&Output> {
        self.partial.as_ref().filter(|partial| partial.existing().is_some())
    }

    /// Moves an interrupted run's work out of the way, in case `--resume` was only forgotten.
    pub fn start_afresh(&self) -> Result<()> {
        if let Some(old) = self.unfinished().map(Output::set_aside).transpose()?.flatten() {
            (old.notify)(&format!("without --resume, an interrupted run is set aside as {old}"));
        }
        Ok(())
    }

    /// Replaces `FILE.partial`.
    pub fn checkpoint(&self, bytes: &[u8]) -> Result<()> {
        self.partial.iter().try_for_each(|partial| partial.write(bytes))
    }

    /// Like [`checkpoint`](Self::checkpoint), but a failure is only noted, once.
    pub fn try_checkpoint(&self, bytes: &[u8]) {
        if let Err(error) = self.checkpoint(bytes)
            && !self.has_warned.replace(true)
        {
            (self.output.notify)(&format!(
                "{error}\nthe run goes on, but could not be resumed from here"
            ));
        }
    }

    /// Replaces FILE, and then removes `FILE.partial`.
    pub fn finish(&self, bytes: &[u8]) -> Result<()> {
        self.output.write(bytes)?;
        self.partial.iter().try_for_each(Output::remove)
    }

    /// A second line for the news of an interrupt, or nothing.
    pub fn how_to_resume(&self) -> String {
        let advice = |partial| format!("\nthat much is saved in {partial}; add --resume to go on");
        self.unfinished().map(advice).unwrap_or_default()
    }
}
