//! Copies a submission from an archive or a folder, within size limits and leaving out symbolic links.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::archive::{for_each_entry, noun};
use super::listing::{files_in, is_clutter, is_generated};
use crate::platform::files::{lacks_permission_to_run, make_executable};
use crate::text::{escape_controls, grouped, shortened};

/// Limits on the number and total size of the files that are copied.
pub struct Allowance {
    /// The quota for the authors' own files. Exceeding it is an error.
    own: Quota,
    /// The quota for files that tools have generated. Once it is spent, further such files are
    /// skipped without an error. It is `None` when copying as version 1 did, with a single quota.
    generated: Option<Quota>,
}

/// A limit on files and bytes, and how much of each has been used.
#[derive(Clone, Copy)]
struct Quota {
    files: u64,
    mebibytes: u64,
    used_files: u64,
    used_bytes: u64,
}

impl Quota {
    const SUBMISSION: Self = Self { files: 5_000, mebibytes: 100, used_files: 0, used_bytes: 0 };

    /// Writes `content` to `path` and charges it to this quota. Fails if the quota is exceeded.
    fn write(&mut self, content: impl Read, path: &Path, can_run: bool) -> Result<()> {
        self.used_files += 1;
        ensure!(self.used_files <= self.files, "it has over {} files", grouped(self.files));

        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create(path)?;
        if can_run {
            make_executable(path)?;
        }

        // A zip may understate its size, so the bytes are counted as they are written. Reading one
        // byte past the limit shows that it was exceeded.
        let limit = self.mebibytes << 20;
        let readable = (limit + 1).saturating_sub(self.used_bytes);
        self.used_bytes += io::copy(&mut content.take(readable), &mut file)?;
        ensure!(self.used_bytes <= limit, "it holds over {} MiB", grouped(self.mebibytes));
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.used_files >= self.files || self.used_bytes > self.mebibytes << 20
    }
}

impl Allowance {
    /// The limits for one team's submission.
    pub const SUBMISSION: Self =
        Self { own: Quota::SUBMISSION, generated: Some(Quota::SUBMISSION) };
    /// The limits for a zip of a whole class.
    pub const CLASS: Self = {
        let quota = Quota { files: 200_000, mebibytes: 2_048, ..Quota::SUBMISSION };
        Self { own: quota, generated: Some(quota) }
    };
    /// Copies one team's files just as version 1 did, to check a digest that it stored.
    pub const VERSION_1: Self = Self { generated: None, ..Self::SUBMISSION };

    /// Unpacks an archive's regular files, except for clutter.
    pub fn unpack(&mut self, archive: &Path, into: &Path) -> Result<()> {
        let noun = noun(archive);
        let mut unpacked = HashSet::new();
        for_each_entry(archive, self.most_bytes_read(), &mut |entry| {
            // Dropbox lists the root.
            let is_root = entry.name == "/" && self.generated.is_some();
            ensure!(
                is_root || stays_inside(entry.name.as_ref()),
                "the {noun} has a path that leaves its folder: {}",
                escape_controls(&shortened(&entry.name, 60))
            );
            if entry.is_file && !entry.name.split('/').any(is_clutter) {
                // As for `tar -x`, the last member of a name counts. A file that was here before
                // the archive stays.
                let path = self.path_of(entry.name.as_ref(), into);
                if unpacked.contains(&path) || !path.exists() {
                    let _ = fs::remove_file(&path);
                    unpacked.insert(path);
                }
                self.write(entry.content, into, entry.name.as_ref(), entry.can_run)
                    .with_context(|| format!("the {noun} cannot be unpacked"))?;
            }
            Ok(())
        })
    }

    /// How much of an archive may be read: both quotas, and as much again for what is left out.
    fn most_bytes_read(&self) -> u64 {
        (4 * self.own.mebibytes) << 20
    }

    /// Copies the regular files of a folder or an archive, except for clutter. Files that are already in
    /// `into` are not replaced.
    pub fn copy_project(&mut self, folder: &Path, into: &Path) -> Result<()> {
        if !folder.is_dir() {
            return self.unpack(folder, into);
        }
        for file in files_in(folder) {
            self.copy_file(&file, into, file.strip_prefix(folder)?)?;
        }
        Ok(())
    }

    /// Copies one file to the path `name` within `into`.
    pub fn copy_file(&mut self, file: &Path, into: &Path, name: &Path) -> Result<()> {
        let source = File::open(file).context("a file cannot be read")?;
        self.write(source, into, name, !lacks_permission_to_run(file))
    }

    /// Where the file `name` goes within `into`.
    fn path_of(&self, name: &Path, into: &Path) -> PathBuf {
        // Source code spells file names with composed accents (NFC), but macOS decomposes them.
        match name.to_str().filter(|_| self.generated.is_some()) {
            Some(name) => into.join(name.nfc().collect::<String>()),
            None => into.join(name),
        }
    }

    /// Writes one file, and charges it to the quota that applies to its path.
    fn write(&mut self, content: impl Read, into: &Path, name: &Path, can_run: bool) -> Result<()> {
        let path = self.path_of(name, into);
        let Some(generated) = &mut self.generated else {
            return self.own.write(content, &path, can_run);
        };
        if path.is_file() {
            return Ok(());
        }
        if !is_generated(name) {
            return self.own.write(content, &path, can_run);
        }
        if !generated.is_spent() && generated.write(content, &path, can_run).is_err() {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

/// Whether a path is relative and has no `..`, so that it cannot lead out of its folder.
pub fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The paths that an archive lists, as far as it can be read.
pub fn names_in(archive: &Path) -> Vec<PathBuf> {
    let mut names = Vec::new();
    let _ = for_each_entry(archive, Allowance::SUBMISSION.most_bytes_read(), &mut |entry| {
        names.push(entry.name.into());
        Ok(())
    });
    names
}
