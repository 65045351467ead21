//! A cheap sign that a file has changed.

use std::path::Path;
use std::time::SystemTime;

/// A file's length and modification time, or `None` if there is no such file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp(Option<(u64, SystemTime)>);

impl Stamp {
    /// The stamp that `path` has now.
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok())
    }
}
