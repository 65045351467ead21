//! Temporary folders that go away however the command ends, short of SIGKILL.

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// One folder holds them all, since an interrupt runs no destructors on other threads.
static ROOT: Mutex<Option<TempDir>> = Mutex::new(None);

/// A new, empty folder.
pub fn folder() -> Result<TempDir> {
    let place = std::env::temp_dir();
    folder_under(&place)
        .with_context(|| format!("cannot make a temporary folder in {}", place.display()))
}

fn folder_under(place: &Path) -> io::Result<TempDir> {
    let mut root = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
    let root = match &mut *root {
        Some(root) => root,
        none => none.insert(TempDir::with_prefix_in("gauntlet-", place.canonicalize()?)?),
    };
    TempDir::with_prefix_in("", root)
}

/// Removes every folder, in use or not.
pub(super) fn remove_all() {
    ROOT.lock().unwrap_or_else(PoisonError::into_inner).take();
}
