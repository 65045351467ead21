//! The folder where we keep what can be made again.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::digest;

/// The file in an entry that holds the digest of the others.
const DIGEST_FILE: &str = "digest";
/// How many builds of each kind are kept.
const ENTRIES_KEPT: usize = 32;

/// The folder of this name in the user's cache. It may not exist yet.
pub fn cache_folder(name: &str) -> io::Result<PathBuf> {
    let places = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(places.cache_dir().join("gauntlet").join(name))
}

/// Some files that were built, by their names.
#[derive(Default)]
pub struct BuiltFiles(BTreeMap<OsString, Vec<u8>>);

impl BuiltFiles {
    /// Reads the files of a folder that pass the test.
    pub fn read(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for file in fs::read_dir(folder)? {
            let file = file?;
            if is_wanted(&file.path()) {
                files.insert(file.file_name(), fs::read(file.path())?);
            }
        }
        Ok(Self(files))
    }

    /// Writes the files into a folder, which is made if need be.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        self.0.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
    }

    fn digest(&self) -> String {
        digest(self.0.iter().flat_map(|(name, bytes)| [name.as_encoded_bytes(), bytes]))
    }
}

/// The place in the cache for one build. Any number of processes and machines may share it: a reader
/// that meets a writer finds a wrong digest, and builds for itself.
#[derive(PartialEq, Eq)]
pub struct CacheEntry(PathBuf);

impl CacheEntry {
    /// The entry among the builds of this `kind` that is named after all that the build depends on.
    pub fn of(kind: &str, inputs: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<Self> {
        Some(Self(cache_folder(kind).ok()?.join(digest(inputs))))
    }

    /// Its files, unless some are missing or damaged.
    pub fn load(&self) -> Option<BuiltFiles> {
        let files = BuiltFiles::read(&self.0, |file| !file.ends_with(DIGEST_FILE)).ok()?;
        let digest_file = self.0.join(DIGEST_FILE);
        if files.digest() != fs::read_to_string(&digest_file).ok()? {
            return None;
        }
        // Its time tells when the entry was last used.
        let file = File::options().append(true).open(digest_file);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Some(files)
    }

    /// Replaces its files, and removes the entries of its kind that have gone unused longest. A cache
    /// that cannot be written only costs time, so a failure is ignored.
    pub fn store(&self, files: &BuiltFiles) {
        let _ = fs::remove_dir_all(&self.0);
        let _ =
            files.write(&self.0).and_then(|()| fs::write(self.0.join(DIGEST_FILE), files.digest()));

        let siblings = self.0.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut entries: Vec<PathBuf> = siblings.map(|entry| entry.path()).collect();
        let last_used = |entry: &PathBuf| {
            entry.join(DIGEST_FILE).metadata().or_else(|_| entry.metadata())?.modified()
        };
        entries.sort_by_cached_key(|entry| last_used(entry).ok());
        for entry in entries.iter().rev().skip(ENTRIES_KEPT) {
            let _ = fs::remove_dir_all(entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_is_not_loaded_and_old_entries_go() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |number: usize| CacheEntry(folder.path().join(number.to_string()));
        let files = BuiltFiles([("bot".into(), b"code".into())].into());
        (0..ENTRIES_KEPT + 5).for_each(|number| entry(number).store(&files));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), ENTRIES_KEPT);

        let latest = entry(ENTRIES_KEPT + 4);
        assert!(latest.load().is_some());
        fs::write(latest.0.join("bot"), "cod").unwrap();
        assert!(latest.load().is_none());
    }
}
