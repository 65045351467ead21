//! Resolves the name of an output to a file, a stream or standard output.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::platform::files::{is_held_open, is_stream_name, stdout};

/// The destination of an output.
pub enum Target {
    /// Standard output.
    Stdout(File),
    /// A pipe or a device, which is written directly.
    Stream(File),
    /// A regular file, which may not exist yet, with all links followed.
    File(PathBuf),
}

impl Target {
    /// Resolves `path`, and creates the folder of a regular file. `-` is standard output.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == "-" || path == "/dev/stdout" {
            return Ok(Self::Stdout(stdout()?));
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        if is_stream_name(path) || (path.exists() && !is_held_open(path)) {
            // Opening a regular file here also checks that it is writable.
            let existing = File::options().append(true).open(path)?;
            if is_stream_name(path) || !path.is_file() {
                return Ok(Self::Stream(existing));
            }
        }
        follow_links(path).map(Self::File)
    }

    /// Whether writing here would replace the file at `path`. This compares the files rather than
    /// their names, since a file system may ignore case.
    pub fn replaces(&self, path: &Path) -> bool {
        let Self::File(file) = self else { return false };
        // The comparison opens both files, and opening a named pipe would block until it has a
        // writer.
        path.is_file() && same_file::is_same_file(file, path).unwrap_or(false)
    }
}

/// How many symbolic links are followed before they are taken to form a loop.
const MAX_LINKS: usize = 40;

/// Like `canonicalize`, but the file need not exist, and any missing folders are created.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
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
