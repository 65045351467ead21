//! One writer at a time for a file.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::input::digest;
use crate::platform::Scratch;

/// A lock on a hidden file beside the output, which is itself replaced and so cannot hold one.
///
/// The system frees it when its process dies. The hidden names follow from the output's name, so
/// the next writer removes whatever a killed one left.
pub struct Lock {
    /// Where the holder writes the next version.
    pub draft: Scratch,
    _name: Scratch,
    _file: Handle,
}

impl Lock {
    /// Fails at once if another process has it.
    pub fn on(output: &Path) -> io::Result<Self> {
        let name = digest(output.file_name().map(|name| name.as_encoded_bytes()));
        let [path, draft] =
            ["lock", "tmp"].map(|end| output.with_file_name(format!(".gauntlet-{name}.{end}")));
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
                return Ok(Self {
                    draft: Scratch::at(draft),
                    _name: Scratch::at(path),
                    _file: file,
                });
            }
        }
    }
}
