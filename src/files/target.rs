//! What the name of an output leads to.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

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
            return Ok(Self::Stdout(io::stdout().as_fd().try_clone_to_owned()?.into()));
        }
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::other("it is a folder"));
        }
        // These may lead to a regular file, but one that a shell has open.
        let is_descriptor = path == "/dev/stderr" || path.starts_with("/dev/fd");
        if path.exists() {
            let existing = File::options().append(true).open(path)?;
            if is_descriptor || !path.is_file() {
                return Ok(Self::Stream(existing));
            }
        }
        follow_links(path).map(Self::File)
    }

    /// Whether writing here would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        matches!(self, Self::File(file) if path.canonicalize().is_ok_and(|path| path == *file))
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
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("it does not lead to a file"))
}
