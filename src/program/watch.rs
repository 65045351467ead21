//! Notices when a player's files change under a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::files::{Stamp, digest};

/// Some files, as they were when the run began.
#[derive(Default)]
pub struct Watch(Mutex<Vec<Watched>>);

struct Watched {
    path: PathBuf,
    stamp: Stamp,
    digest: String,
    /// A command's argument may name a file that the program itself writes. It is taken for one
    /// if it has changed by the first look.
    may_be_output: bool,
}

impl Watch {
    /// Takes each file with whether it may be the program's own output.
    pub(super) fn new(files: impl Iterator<Item = (PathBuf, bool)>) -> Self {
        let watched = |(path, may_be_output): (PathBuf, bool)| Watched {
            stamp: Stamp::of(&path),
            digest: digest_of(&path),
            path,
            may_be_output,
        };
        Self(Mutex::new(files.map(watched).collect()))
    }

    /// A file whose content is no longer the same, if there is one.
    pub fn edited(&self) -> Option<PathBuf> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.retain_mut(|file| {
            !std::mem::take(&mut file.may_be_output) || Stamp::of(&file.path) == file.stamp
        });
        files.iter_mut().find_map(|file| file.is_edited().then(|| file.path.clone()))
    }
}

impl Watched {
    fn is_edited(&mut self) -> bool {
        let stamp = Stamp::of(&self.path);
        // Saving a file unchanged is no edit.
        if stamp != self.stamp && digest_of(&self.path) == self.digest {
            self.stamp = stamp;
        }
        stamp != self.stamp
    }
}

fn digest_of(file: &Path) -> String {
    digest(fs::read(file))
}
