//! Reads zips and tar archives, entry by entry.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

/// Matches the extension of an archive. A course site or a browser may have numbered a copy, as in
/// `work.tar-1.gz`.
static EXTENSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\.(zip|tgz|tar|tar(-\d+| ?\(\d+\))*\.gz)$").expect("the pattern is valid")
});

/// The name without its extension, if that is an archive's.
pub fn archive_stem(name: &str) -> Option<&str> {
    EXTENSION.find(name).map(|extension| &name[..extension.start()])
}

/// Whether `path` is a zip, or a tar archive with or without gzip.
pub fn is_archive(path: &Path) -> bool {
    archive_stem(&path.to_string_lossy()).is_some() && path.is_file()
}

/// Whether `path` is named as a jar.
pub fn is_jar(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"))
}

/// Whether `path` is a jar whose manifest names a main class.
pub fn is_runnable_jar(path: &Path) -> bool {
    const MAX_MANIFEST_BYTES: u64 = 1 << 20;
    let mut manifest = String::new();
    let mut read_manifest = |entry: Entry| {
        if entry.name == "META-INF/MANIFEST.MF" {
            entry.content.take(MAX_MANIFEST_BYTES).read_to_string(&mut manifest)?;
        }
        Ok(())
    };
    is_jar(path)
        && for_each_entry(path, 0, &mut read_manifest).is_ok()
        && manifest.contains("Main-Class:")
}

/// What messages call this archive.
pub fn noun(archive: &Path) -> &'static str {
    let is_zip = archive.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    if is_zip || is_jar(archive) { "zip" } else { "archive" }
}

/// One file, folder or link in an archive.
pub struct Entry<'a> {
    /// Its path, with forward slashes. Nothing has checked where it leads.
    pub name: String,
    pub is_file: bool,
    pub can_run: bool,
    pub content: &'a mut dyn Read,
}

/// A function that is given each entry in turn.
type Visit<'a> = &'a mut dyn FnMut(Entry) -> Result<()>;

/// Fails, since this build cannot read archives.
#[cfg(not(feature = "cli"))]
pub fn for_each_entry(_archive: &Path, _max_bytes: u64, _visit: Visit) -> Result<()> {
    anyhow::bail!("archives need the crate's `cli` feature\nturn that on, or unpack the archive")
}

#[cfg(feature = "cli")]
pub use readers::for_each_entry;

#[cfg(feature = "cli")]
mod readers {
    use std::fs::File;
    use std::io::{BufRead, BufReader};

    use anyhow::{Context, ensure};

    use super::*;
    use crate::text::grouped;

    const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

    /// Visits the entries of an archive. A tar archive cannot skip an entry without inflating it,
    /// so reading one fails after `max_bytes`.
    pub fn for_each_entry(archive: &Path, max_bytes: u64, visit: Visit) -> Result<()> {
        let mut file = BufReader::new(File::open(archive)?);
        if noun(archive) == "zip" {
            return read_zip(file, visit);
        }
        // A browser may inflate a download and keep its name.
        let stream: Box<dyn Read> = if file.fill_buf()?.starts_with(GZIP_MAGIC) {
            Box::new(flate2::bufread::MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let mut stream = stream.take(max_bytes);
        let outcome = read_tar(&mut stream, visit);
        ensure!(stream.limit() > 0, "the archive holds over {} MiB", grouped(max_bytes >> 20));
        outcome
    }

    fn read_zip(file: BufReader<File>, visit: Visit) -> Result<()> {
        let mut zip = zip::ZipArchive::new(file).context("the zip is corrupt")?;
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).context("the zip cannot be read")?;
            // Some Windows tools separate folders with backslashes.
            let name = entry.name()?.replace('\\', "/");
            let is_file = entry.is_file() && !name.ends_with('/');
            let can_run = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            visit(Entry { name, is_file, can_run, content: &mut entry })?;
        }
        Ok(())
    }

    fn read_tar(stream: impl Read, visit: Visit) -> Result<()> {
        // The crate's own messages quote the damaged bytes.
        let corrupt = |_| anyhow::anyhow!("the archive is corrupt");
        for entry in tar::Archive::new(stream).entries().map_err(corrupt)? {
            let mut entry = entry.map_err(corrupt)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let is_file = entry.header().entry_type().is_file();
            let can_run = entry.header().mode().is_ok_and(|mode| mode & 0o100 != 0);
            visit(Entry { name, is_file, can_run, content: &mut entry })?;
        }
        Ok(())
    }
}
