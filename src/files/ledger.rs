//! Remembers the digests of the files that we have written, in the user's cache folder.
//!
//! Most of our formats cannot show whether a person has changed a cell, and some have no room for a
//! checksum. A file whose digest is here is unedited. Losing an entry only costs a needless copy.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::input::digest_of_stream;
use super::{FileKind, cache_folder, digest};

/// Only this much of a file is hashed, with its length. Nobody edits a larger one by hand.
const HASHED_BYTES: u64 = 64 << 20;
/// The entries are spread over 256 folders, each of which keeps this many of its latest.
const ENTRIES_PER_FOLDER: usize = 64;

/// Whether we wrote a file of this kind with just this content.
pub fn has(kind: FileKind, file: &Path) -> bool {
    kind.is_in_ledger && entry_for(kind, file).is_ok_and(|entry| entry.exists())
}

/// Notes that we have written this file.
pub fn record(kind: FileKind, file: &Path) -> io::Result<()> {
    if !kind.is_in_ledger {
        return Ok(());
    }
    let entry = entry_for(kind, file)?;
    let folder = entry.parent().expect("an entry is in a folder");
    fs::create_dir_all(folder)?;
    File::create(&entry)?;

    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().collect();
    entries.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
    let mut oldest = entries.iter().rev().skip(ENTRIES_PER_FOLDER);
    oldest.try_for_each(|entry| fs::remove_file(entry.path()))
}

/// The empty file that stands for this content.
fn entry_for(kind: FileKind, file: &Path) -> io::Result<PathBuf> {
    let length = file.metadata()?.len().to_string();
    let content = digest_of_stream(File::open(file)?.take(HASHED_BYTES))?;
    let name = digest([kind.name, &length, &content]);
    Ok(cache_folder("written")?.join(&name[..2]).join(name))
}
