//! Copies a submission, from a zip or a folder, within limits and without its links.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::listing::{files_in, is_clutter, is_generated};
use crate::platform::files::{lacks_permission_to_run, make_executable};
use crate::text::{escape_controls, grouped, shortened};

/// How much may be written.
pub struct Allowance {
    own: Quota,
    /// For what tools have generated, which is copied for as long as this lasts, and never refused.
    /// Version 1 had no such thing.
    generated: Option<Quota>,
}

#[derive(Clone, Copy)]
struct Quota {
    files: u64,
    mebibytes: u64,
    used_files: u64,
    used_bytes: u64,
}

impl Quota {
    const SUBMISSION: Self = Self { files: 5_000, mebibytes: 100, used_files: 0, used_bytes: 0 };

    fn write(&mut self, content: impl Read, path: &Path, can_run: bool) -> Result<()> {
        self.used_files += 1;
        ensure!(self.used_files <= self.files, "it has over {} files", grouped(self.files));
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create(path)?;
        if can_run {
            make_executable(path)?;
        }
        // What a zip says of its own size may be a lie, so the bytes are counted.
        let limit = self.mebibytes << 20;
        self.used_bytes +=
            io::copy(&mut content.take((limit + 1).saturating_sub(self.used_bytes)), &mut file)?;
        ensure!(self.used_bytes <= limit, "it holds over {} MiB", grouped(self.mebibytes));
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.used_files >= self.files || self.used_bytes > self.mebibytes << 20
    }
}

impl Allowance {
    /// For one team.
    pub const SUBMISSION: Self =
        Self { own: Quota::SUBMISSION, generated: Some(Quota::SUBMISSION) };
    /// For a zip of a whole class.
    pub const CLASS: Self = {
        let quota = Quota { files: 200_000, mebibytes: 2_048, ..Quota::SUBMISSION };
        Self { own: quota, generated: Some(quota) }
    };
    /// Copies one team's files just as version 1 did, to check a digest that it stored.
    pub const VERSION_1: Self = Self { generated: None, ..Self::SUBMISSION };

    /// Unpacks the regular files, but for clutter.
    pub fn unzip(&mut self, zip: &Path, into: &Path) -> Result<()> {
        let mut archive =
            ZipArchive::new(BufReader::new(File::open(zip)?)).context("the zip is corrupt")?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).context("the zip cannot be read")?;
            // Some Windows tools separate folders with backslashes, and Dropbox lists the root.
            let name = entry.name()?.replace('\\', "/");
            let is_root = name == "/" && self.generated.is_some();
            ensure!(
                is_root || stays_inside(name.as_ref()),
                "the zip has a path that leaves its folder: {}",
                escape_controls(&shortened(&name, 60))
            );
            if entry.is_file() && !name.ends_with('/') && !name.split('/').any(is_clutter) {
                let can_run = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                self.write(entry, into, name.as_ref(), can_run)
                    .context("the zip cannot be unpacked")?;
            }
        }
        Ok(())
    }

    /// Copies the regular files of a folder or a zip, but for clutter. Any that are there already stay.
    pub fn copy_project(&mut self, folder: &Path, into: &Path) -> Result<()> {
        if !folder.is_dir() {
            return self.unzip(folder, into);
        }
        files_in(folder)
            .try_for_each(|file| self.copy_file(&file, into, file.strip_prefix(folder)?))
    }

    /// Copies one file to the path `name` within `into`.
    pub fn copy_file(&mut self, file: &Path, into: &Path, name: &Path) -> Result<()> {
        let source = File::open(file).context("a file cannot be read")?;
        self.write(source, into, name, !lacks_permission_to_run(file))
    }

    fn write(&mut self, content: impl Read, into: &Path, name: &Path, can_run: bool) -> Result<()> {
        let Some(generated) = &mut self.generated else {
            return self.own.write(content, &into.join(name), can_run);
        };
        // A source names a file with composed accents, whatever macOS made of its name.
        let path = into.join(
            name.to_str().map_or(name.into(), |name| PathBuf::from(name.nfc().collect::<String>())),
        );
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

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Whether it is named like an archive of any kind.
pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let known = ["zip", "rar", "7z", "tar", "gz", "tgz", "jar"];
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether it is a file that is named like a zip.
pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && path.is_file()
}

/// The paths that a zip lists; none if it is corrupt.
pub fn names_in(zip: &Path) -> Vec<PathBuf> {
    let Ok(Ok(archive)) = File::open(zip).map(ZipArchive::new) else { return Vec::new() };
    archive.file_names().flatten().map(|name| name.replace('\\', "/").into()).collect()
}
