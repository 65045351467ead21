//! Unix systems other than Linux, which have no sandbox and cannot catch runaway processes.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};

/// There is none here.
pub enum Sandbox {}

impl Sandbox {
    /// Always fails.
    pub fn new(_: &[PathBuf], _: &[&Path], _: &[PathBuf]) -> io::Result<Self> {
        Err(io::Error::other("it needs Linux"))
    }
}

/// Nothing more than on any Unix.
pub fn child_steps(_: Option<&Sandbox>) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    Ok(|| Ok(()))
}

/// Does nothing.
pub fn set_pipe_size(_: BorrowedFd, _: usize) {}

/// Does nothing.
pub fn adopt_orphans() {}

/// Does nothing.
pub fn kill_orphans() {}
