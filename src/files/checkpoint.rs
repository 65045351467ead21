//! An output whose unfinished work is saved beside it, so that a run can be resumed.

use std::cell::Cell;

use anyhow::Result;

use super::Output;
use crate::error::refuse;

/// An output FILE, together with the `FILE.partial` that holds its unfinished work.
pub struct Checkpointed {
    /// The finished file.
    pub output: Output,
    /// `FILE.partial`, or `None` if the output is a pipe or a device.
    pub partial: Option<Output>,
    has_warned: Cell<bool>,
}

impl Checkpointed {
    /// Pairs an output with its `FILE.partial`, without writing to either.
    pub fn new(output: Output) -> Self {
        Self { partial: output.beside("partial"), output, has_warned: Cell::new(false) }
    }

    /// Fails unless the output is a regular file, since nothing else can be resumed.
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
        if let Some(partial) = self.unfinished()
            && let Some(old) = partial.set_aside()?
        {
            (old.notify)(&format!(
                "this run starts afresh, so an interrupted run's work is set aside as {old}"
            ));
        }
        Ok(())
    }

    /// Replaces the content of `FILE.partial`. Does nothing for a pipe or a device.
    pub fn checkpoint(&self, bytes: &[u8]) -> Result<()> {
        if let Some(partial) = &self.partial {
            partial.write(bytes)?;
        }
        Ok(())
    }

    /// Like [`checkpoint`](Self::checkpoint), but never fails. The first failure gives a warning.
    pub fn try_checkpoint(&self, bytes: &[u8]) {
        if let Err(error) = self.checkpoint(bytes)
            && !self.has_warned.get()
        {
            self.has_warned.set(true);
            (self.output.notify)(&format!(
                "{error}\nthe run goes on, but could not be resumed from here"
            ));
        }
    }

    /// Replaces FILE, and then removes `FILE.partial`.
    pub fn finish(&self, bytes: &[u8]) -> Result<()> {
        self.output.write(bytes)?;
        if let Some(partial) = &self.partial {
            partial.remove()?;
        }
        Ok(())
    }

    /// A line to append to the message about an interrupt, which says how to resume. It is empty if
    /// no work was saved.
    pub fn how_to_resume(&self) -> String {
        match self.unfinished() {
            Some(partial) => format!("\nthat much is saved in {partial}; add --resume to go on"),
            None => String::new(),
        }
    }
}
