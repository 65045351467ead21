//! Where a result goes: checked before the work, and replaced whole or not at all.

use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// A place that is known to be writable.
pub struct Output {
    typed: PathBuf,
    target: Target,
}

enum Target {
    Stdout(File),
    /// A pipe or a device, which is written directly.
    Stream(File),
    /// A regular file, which may not exist yet, with all links followed.
    File(PathBuf),
}

impl Output {
    /// Checks that `path` can be written, and makes its folder. `-` is standard output.
    pub fn open(path: &Path) -> Result<Self> {
        let target =
            Target::of(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { typed: path.into(), target })
    }

    /// Whether it was named `-`, or `/dev/stdout`.
    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout(_))
    }

    /// The regular file that this is, or will be.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::File(path) => Some(path),
            _ => None,
        }
    }

    /// The regular file that this is already.
    pub fn existing(&self) -> Option<&Path> {
        self.file().filter(|file| file.exists())
    }

    /// Whether writing this would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        self.file().is_some_and(|file| file == path || path.canonicalize().is_ok_and(|p| p == file))
    }

    /// Makes `bytes` the whole content.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Makes what `fill` writes the whole content. If it fails, a file stays as it was.
    pub fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let written = match &self.target {
            Target::Stdout(stream) | Target::Stream(stream) => {
                stream.try_clone().and_then(|mut stream| fill(&mut stream))
            }
            Target::File(path) => draft_beside(path).and_then(|mut draft| {
                fill(draft.as_file_mut())?;
                draft.as_file().sync_all()?;
                Ok(draft.persist(path).map(drop)?)
            }),
        };
        self.named(written)
    }

    /// `FILE.partial`, if this is a regular file.
    pub fn partial(&self) -> Option<Self> {
        self.beside("partial")
    }

    /// `FILE.old`, if this is a regular file.
    pub fn old(&self) -> Option<Self> {
        self.beside("old")
    }

    fn beside(&self, extension: &str) -> Option<Self> {
        let path = self.file()?.with_added_extension(extension);
        let is_link = self.typed.is_symlink();
        let typed = if is_link { path.clone() } else { self.typed.with_added_extension(extension) };
        Some(Self { typed, target: Target::File(path) })
    }

    /// Renames the file, if there is one, to `FILE.old`, and returns that name.
    pub fn set_aside(&self) -> Result<Option<PathBuf>> {
        let (Some(file), Some(Self { typed, target: Target::File(old) })) =
            (self.existing(), self.old())
        else {
            return Ok(None);
        };
        self.named(fs::rename(file, old))?;
        Ok(Some(typed))
    }

    /// Removes the file, if there is one.
    pub fn remove(&self) -> Result<()> {
        self.named(self.existing().map_or(Ok(()), fs::remove_file))
    }

    /// A handle that writes after what is there.
    pub(super) fn appender(&self) -> Result<File> {
        self.named(match &self.target {
            Target::Stdout(stream) | Target::Stream(stream) => stream.try_clone(),
            Target::File(path) => File::options().append(true).open(path),
        })
    }

    /// Puts this output's name in an error.
    pub(super) fn named<T>(&self, result: io::Result<T>) -> Result<T> {
        result.with_context(|| format!("cannot write {self}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.typed.display())
    }
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        if path == "-" || path == "/dev/stdout" {
            return Ok(Self::Stdout(io::stdout().as_fd().try_clone_to_owned()?.into()));
        }
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::other("it is a folder"));
        }
        // These may lead to a regular file, but one that a shell has open.
        let is_descriptor = path == "/dev/stderr" || path.starts_with("/dev/fd");
        if path.exists() {
            let existing = File::options().append(true).open(path)?;
            if is_descriptor || !path.is_file() {
                return Ok(Self::Stream(existing));
            }
        }
        let file = follow_links(path)?;
        draft_beside(&file)?;
        Ok(Self::File(file))
    }
}

/// Like `canonicalize`, for a file and folders that need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        fs::create_dir_all(folder)?;
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("it does not lead to a file"))
}

/// A temporary file that can be renamed to `path`, with the permissions that `path` should have.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".gauntlet-").permissions(Permissions::from_mode(0o666));
    // The library's message would name the temporary file.
    let draft = builder.tempfile_in(path.with_file_name(".")).map_err(|error| error.kind())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
