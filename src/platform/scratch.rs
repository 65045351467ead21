//! Temporary files and folders that go away however the command ends, short of SIGKILL.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

/// The paths of all live [`Scratch`] values. They are listed globally because exiting on an
/// interrupt runs no destructors.
static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn live() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A path whose file or folder is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Takes ownership of `path`, which need not exist yet.
    pub fn at(path: PathBuf) -> Self {
        live().insert(path.clone());
        Self(path)
    }

    /// Creates an empty temporary folder.
    pub fn folder() -> Result<Self> {
        let place = std::env::temp_dir();
        let folder = dunce::canonicalize(&place).and_then(|place| {
            let mut builder = tempfile::Builder::new();
            // The folder may hold students' work, so other users must not read it.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            builder.prefix("gauntlet-").tempdir_in(place)
        });
        let failure = || format!("cannot make a temporary folder in {}", place.display());
        Ok(Self::at(folder.with_context(failure)?.keep()))
    }

    /// The path of the file or folder.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = live();
        if live.remove(&self.0) {
            remove(&self.0);
        }
    }
}

/// Removes every temporary file and folder, even those that are still in use.
pub(super) fn remove_all() {
    // The lock is held throughout, so that a second thread does not exit before this is done.
    let mut live = live();
    for path in std::mem::take(&mut *live) {
        remove(&path);
    }
}

fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
