//! Keeps two runs from writing the same file.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use unicode_normalization::UnicodeNormalization;

use super::input::digest;
use crate::platform::Scratch;

/// A lock on an output. It is held on a hidden file beside the output, because the output itself is
/// replaced by renaming, which would lose the lock.
///
/// The system releases the lock when its process dies. The hidden files' names are derived from the
/// output's name, so the next writer cleans up whatever a killed process left behind.
pub struct Lock {
    /// The hidden file where the next version is written, before it is renamed to the output.
    pub draft: Scratch,
    /// Removes the lock file. It is declared before `file`, so that this happens while the lock is
    /// still held.
    _lock_file: Scratch,
    file: Handle,
}

impl Lock {
    /// Locks `output`. Fails without waiting if another process holds the lock.
    pub fn on(output: &Path) -> io::Result<Self> {
        let path = hidden_beside(output, "lock");
        let draft = hidden_beside(output, "tmp");
        loop {
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            // Other errors come from file systems without locks, which must still be usable.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other(
                    "another gauntlet is writing it\nwait for that one to end, or name another file",
                ));
            }
            // The last holder may have removed the file between our opening and our locking it.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Self { draft: Scratch::at(draft), _lock_file: Scratch::at(path), file });
            }
        }
    }

    /// Whether this is the lock of `output`, under any spelling that the file system treats as the
    /// same name.
    pub fn is_on(&self, output: &Path) -> bool {
        Handle::from_path(hidden_beside(output, "lock")).is_ok_and(|file| file == self.file)
    }
}

/// The path of a hidden file that belongs to `output`.
///
/// The name contains the start of the output's name as typed, so two outputs share a lock exactly
/// when the file system treats their names as the same. A digest of the whole name, ignoring case
/// and Unicode normalisation, tells long names apart.
fn hidden_beside(output: &Path, extension: &str) -> PathBuf {
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let whole = digest([name.to_lowercase().nfc().collect::<String>()]);
    let start = &name[..name.floor_char_boundary(200)];
    output.with_file_name(format!(".gauntlet-{start}-{whole}.{extension}"))
}
