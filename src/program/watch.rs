//! Notices when a player's files change during a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::files::{Stamp, digest};

/// A player's files, with the state that they had when the run began.
#[derive(Default)]
pub struct Watch(Mutex<Vec<Watched>>);

struct Watched {
    path: PathBuf,
    stamp: Stamp,
    digest: String,
    /// Whether this may be a file that the program itself writes, as a command's argument can be.
    /// If such a file has changed by the first check, it is taken to be output and is no longer
    /// watched.
    may_be_output: bool,
}

impl Watch {
    /// Starts watching files, each paired with whether it may be the program's own output.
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
        files.retain(|file| !file.may_be_output || Stamp::of(&file.path) == file.stamp);
        for file in files.iter_mut() {
            file.may_be_output = false;
        }

        for file in files.iter_mut() {
            if file.is_edited() {
                return Some(file.path.clone());
            }
        }
        None
    }
}

impl Watched {
    fn is_edited(&mut self) -> bool {
        let stamp = Stamp::of(&self.path);
        // A file that was saved with the same content has a new stamp, but does not count as
        // edited.
        if stamp != self.stamp && digest_of(&self.path) == self.digest {
            self.stamp = stamp;
        }
        stamp != self.stamp
    }
}

fn digest_of(file: &Path) -> String {
    // A file that cannot be read gets a digest that differs from an empty file's.
    digest(fs::read(file).ok())
}
