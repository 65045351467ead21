//! For the systems that have no sandbox. Neither of these types has a value.

use std::io;
use std::path::{Path, PathBuf};

use super::Access;

/// There is none here.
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

/// Nobody else can be run as here.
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
