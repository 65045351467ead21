//! The guarded output: checked and locked before the work, replaced whole or not at all, and never
//! at the cost of a person's edits.

use std::cell::Cell;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};

use super::lock::Lock;
use super::stamp::Stamp;
use super::target::Target;
use crate::error::refuse;
use crate::platform::files::is_held_open;

/// Tells the user something that is no result and no failure.
pub type Notify = fn(&str);

/// A place that is known to be writable, and that no other gauntlet is writing.
pub struct Output {
    typed: PathBuf,
    target: Target,
    /// A regular file has one.
    lock: Option<Rc<Lock>>,
    /// The file as we last read or wrote it.
    seen: Cell<Stamp>,
    /// Why the present content is to be set aside rather than lost.
    reason_to_keep: Cell<Option<&'static str>>,
    pub notify: Notify,
}

impl Output {
    /// Checks that `path` can be written, and makes its folder. `-` is standard output.
    pub fn open(path: &Path, notify: Notify) -> Result<Self> {
        Self::locked(path, target_of(path)?, notify)
    }

    /// Opens each output that is named, and makes sure that none replaces another, or an input.
    pub fn open_all<const N: usize>(
        paths: [Option<&PathBuf>; N],
        inputs: &[impl AsRef<Path>],
        notify: Notify,
    ) -> Result<[Option<Self>; N]> {
        let mut outputs: [Option<Self>; N] = std::array::from_fn(|_| None);
        for (index, path) in paths.iter().enumerate() {
            let Some(path) = path else { continue };
            let target = target_of(path)?;
            if outputs.iter().flatten().any(|other| target.clashes_with(&other.target)) {
                refuse!("two options write to {}\ngive each a file of its own", path.display());
            }
            if inputs.iter().any(|input| target.replaces(input.as_ref())) {
                refuse!(
                    "{} is an input, and would be overwritten\nname another file",
                    path.display()
                );
            }
            outputs[index] = Some(Self::locked(path, target, notify)?);
        }
        Ok(outputs)
    }

    fn locked(path: &Path, target: Target, notify: Notify) -> Result<Self> {
        let mut output = Self::new(path.into(), target, None, notify);
        output.lock = output.named(output.file().map(Lock::on).transpose())?.map(Rc::new);
        if output.file().is_some_and(is_held_open) {
            notify(&format!(
                "{output} is open in another program, such as Excel; close it before this ends"
            ));
        }
        Ok(output)
    }

    fn new(typed: PathBuf, target: Target, lock: Option<Rc<Lock>>, notify: Notify) -> Self {
        let seen =
            Cell::new(Stamp::of(if let Target::File(path) = &target { path } else { &typed }));
        Self { typed, target, lock, seen, reason_to_keep: Cell::new(None), notify }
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

    /// `FILE.EXTENSION` under the same lock, if this is a regular file.
    pub fn beside(&self, extension: &str) -> Option<Self> {
        let path = self.file()?.with_added_extension(extension);
        let is_link = self.typed.is_symlink();
        let typed = if is_link { path.clone() } else { self.typed.with_added_extension(extension) };
        Some(Self::new(typed, Target::File(path), self.lock.clone(), self.notify))
    }

    /// Has the present content set aside when it is replaced. `reason` follows the file's name.
    pub fn keep(&self, reason: &'static str) {
        self.reason_to_keep.set(Some(reason));
    }

    /// Whether someone has saved the file since we last looked. From then on that is known.
    pub fn take_change(&self) -> bool {
        self.existing().map(Stamp::of).is_some_and(|now| self.seen.replace(now) != now)
    }

    /// Makes `bytes` the whole content.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Makes what `fill` writes the whole content. If it fails, a file stays as it was.
    pub fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let Some(lock) = &self.lock else {
            return self.unless_closed(fill(&mut self.appender()?)).map(drop);
        };
        let draft = lock.draft.path();
        let _ = fs::remove_file(draft);
        self.named(
            File::create_new(draft)
                .and_then(|mut file| fill(&mut file).and_then(|()| file.sync_all())),
        )?;
        self.replace_with(draft)
    }

    /// Renames `draft` to this file, which keeps its permissions.
    pub(super) fn replace_with(&self, draft: &Path) -> Result<()> {
        let Some(path) = self.file() else { return Ok(()) };
        if is_held_open(path) {
            return self.keep_beside(draft, path);
        }
        if let Ok(old) = path.metadata() {
            self.named(fs::set_permissions(draft, old.permissions()))?;
        }
        self.keep_edits()?;
        self.seen.set(Stamp::of(draft));
        self.named(fs::rename(draft, path))
    }

    /// Renames `draft` to the first free name of `results.new.csv`, `results.new.2.csv`, … and fails.
    fn keep_beside(&self, draft: &Path, path: &Path) -> Result<()> {
        let name = |mark: String| {
            path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
        };
        let free = numbered("new").map(name).find(|name| !name.exists()).unwrap_or_default();
        self.named(fs::rename(draft, &free))?;
        bail!(
            "cannot write {self}: it is open in another program, such as Excel\n\
             nothing is lost: the new version is beside it, as {}",
            free.file_name().unwrap_or_default().display()
        )
    }

    /// Removes the file, if there is one.
    pub fn remove(&self) -> Result<()> {
        self.keep_edits()?;
        self.named(self.existing().map_or(Ok(()), fs::remove_file))
    }

    fn keep_edits(&self) -> Result<()> {
        if self.take_change() {
            self.keep("was saved during the run");
        }
        if let Some(reason) = self.reason_to_keep.take()
            && let Some(old) = self.set_aside()?
        {
            (self.notify)(&format!("{self} {reason}; {old} keeps it as it was"));
        }
        Ok(())
    }

    /// Renames the file, if there is one, to the first free name of `FILE.old`, `FILE.old.2`, …
    pub fn set_aside(&self) -> Result<Option<Self>> {
        let Some(file) = self.existing() else { return Ok(None) };
        let old = numbered("old")
            .filter_map(|end| self.beside(&end))
            .find(|old| old.existing().is_none());
        self.named(old.iter().flat_map(Self::file).try_for_each(|old| fs::rename(file, old)))?;
        Ok(old)
    }

    /// A handle that writes after what is there.
    pub(super) fn appender(&self) -> Result<File> {
        self.named(match &self.target {
            Target::Stdout(stream) | Target::Stream(stream) => stream.try_clone(),
            Target::File(path) => File::options().append(true).open(path),
        })
    }

    /// Whether a write got through. The reader of standard output may leave, as `head` does.
    pub(super) fn unless_closed(&self, written: io::Result<()>) -> Result<bool> {
        match written {
            Err(error) if self.is_stdout() && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(false)
            }
            written => self.named(written).map(|()| true),
        }
    }

    /// Puts this output's name in an error.
    pub(super) fn named<T>(&self, result: io::Result<T>) -> Result<T> {
        result.map_err(|error| anyhow!("cannot write {self}: {error}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.typed.display())
    }
}

/// `word`, `word.2`, `word.3`, …
fn numbered(word: &str) -> impl Iterator<Item = String> {
    [word.into()].into_iter().chain((2..).map(move |number| format!("{word}.{number}")))
}

fn target_of(path: &Path) -> Result<Target> {
    Target::of(path).with_context(|| format!("cannot write {}", path.display()))
}
