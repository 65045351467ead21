//! What the name of an output leads to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::platform::files::{is_held_open, is_stream_name, stdout};

/// Where bytes go.
pub enum Target {
    Stdout(File),
    /// A pipe or a device, which is written directly.
    Stream(File),
    /// A regular file, which may not exist yet, with all links followed.
    File(PathBuf),
}

impl Target {
    /// Makes the folder of a regular file. `-` is standard output.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == "-" || path == "/dev/stdout" {
            return Ok(Self::Stdout(stdout()?));
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        if is_stream_name(path) || path.exists() && !is_held_open(path) {
            let existing = File::options().append(true).open(path)?;
            if is_stream_name(path) || !path.is_file() {
                return Ok(Self::Stream(existing));
            }
        }
        follow_links(path).map(Self::File)
    }

    /// Whether writing here would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        matches!(self, Self::File(file) if dunce::canonicalize(path).is_ok_and(|path| path == *file))
    }

    /// Whether two outputs would overwrite, or garble, each other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stdout(_), Self::Stdout(_)) => true,
            (Self::File(one), Self::File(other)) => one == other,
            _ => false,
        }
    }
}

/// Like `canonicalize`, for a file and folders that need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        fs::create_dir_all(folder)?;
        let folder = dunce::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("it does not lead to a file"))
}
