//! Stand-ins for systems that have no sandbox. Both types are uninhabited, so no value of either
//! can exist.

use std::io;
use std::path::{Path, PathBuf};

use super::Access;

/// A sandbox, which this system cannot create.
pub enum Sandbox {}

impl Sandbox {
    /// Always fails.
    pub fn new(_: &[PathBuf], _: &[&Path], _: &[PathBuf], _: Option<User>) -> io::Result<Self> {
        Err(io::Error::other("only Linux has a sandbox"))
    }

    /// Cannot be called.
    pub fn user(&self) -> Option<User> {
        match *self {}
    }
}

/// Another user to run programs as, which this system does not support.
#[derive(Clone, Copy)]
pub enum User {}

impl User {
    /// Always fails.
    pub fn named(_: &str) -> io::Result<Self> {
        Err(io::Error::other("it needs Linux"))
    }

    /// Cannot be called.
    pub fn can(self, _: Access, _: &Path) -> io::Result<bool> {
        match self {}
    }

    /// Cannot be called.
    pub fn give(self, _: &Path) -> io::Result<()> {
        match self {}
    }
}
