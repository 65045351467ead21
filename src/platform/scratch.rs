//! Temporary files and folders that go away however the command ends, short of SIGKILL.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

/// They are listed here because an interrupt runs no destructors on other threads.
static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn live() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A path whose file or folder is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Takes charge of whatever is, or will be, at `path`.
    pub fn at(path: PathBuf) -> Self {
        live().insert(path.clone());
        Self(path)
    }

    /// A new, empty folder.
    pub fn folder() -> Result<Self> {
        let place = std::env::temp_dir();
        let folder = dunce::canonicalize(&place).and_then(|place| {
            let mut builder = tempfile::Builder::new();
            // It may hold students' work.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            builder.prefix("gauntlet-").tempdir_in(place)
        });
        let failure = || format!("cannot make a temporary folder in {}", place.display());
        Ok(Self::at(folder.with_context(failure)?.keep()))
    }

    /// Where it is.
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

/// Removes them all, in use or not.
pub(super) fn remove_all() {
    std::mem::take(&mut *live()).iter().for_each(|path| remove(path));
}

fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
