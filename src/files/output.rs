//! An output file that is checked and locked before the work begins, and is replaced atomically.
//!
//! One rule holds for every output. It never replaces an input. It replaces an unedited file of its
//! own kind. Anything else is kept as `FILE.old`, with a note.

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
use super::{FileKind, digest_of_file, ledger};
use crate::error::refuse;
use crate::platform::files::{is_held_open, remove, rename, set_permissions, sync};

/// A function that shows the user a notice, which is neither a result nor an error.
pub type Notify = fn(&str);

/// The files that a command reads.
#[derive(Clone, Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    /// A class. All that is in it is an input, except for our own outputs.
    pub class: Option<PathBuf>,
}

impl Inputs {
    /// These files, and no class.
    pub fn of(files: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), class: None }
    }

    /// Whether an output of this kind would replace one of them.
    fn include(&self, target: &Target, kind: FileKind) -> bool {
        let Target::File(file) = target else { return false };
        let mut classes = self.class.iter().flat_map(dunce::canonicalize);
        let is_in_class = classes.any(|class| file.starts_with(class));
        self.files.iter().chain(&self.class).any(|input| target.replaces(input))
            || is_in_class && has_content(file) && !kind.resembles(file)
    }
}

/// A file or stream that is known to be writable, and that no other gauntlet is writing.
pub struct Output {
    /// The path as the user typed it, for messages.
    typed: PathBuf,
    target: Target,
    kind: FileKind,
    /// The lock of a regular file. A stream has none.
    lock: Option<Rc<Lock>>,
    /// The file's stamp when we last read or wrote it.
    seen: Cell<Stamp>,
    /// If set, the present content is set aside before it is replaced, and this reason is shown.
    reason_to_keep: Cell<Option<&'static str>>,
    /// Whether the present content is known to be ours, and unedited.
    is_replaceable: Cell<bool>,
    /// Shows notices about this output.
    pub notify: Notify,
}

impl Output {
    /// Checks that `path` can be written and is no input, and makes its folder. `-` is standard
    /// output.
    pub fn open(path: &Path, kind: FileKind, inputs: &Inputs, notify: Notify) -> Result<Self> {
        let [output] = Self::open_all([(Some(path), kind)], inputs, notify)?;
        Ok(output.expect("it has a path"))
    }

    /// Opens each output that has a path, and checks that none would overwrite another output or an
    /// input.
    pub fn open_all<const N: usize>(
        paths: [(Option<&Path>, FileKind); N],
        inputs: &Inputs,
        notify: Notify,
    ) -> Result<[Option<Self>; N]> {
        let mut outputs: [Option<Self>; N] = std::array::from_fn(|_| None);
        for (index, (path, kind)) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let output = Self::new(path.into(), target_of(path)?, kind, notify);
            if outputs.iter().flatten().any(|other| other.clashes_with(&output.target)) {
                refuse!("two options write to {output}\ngive each a file of its own");
            }
            output.check_against(inputs)?;
            outputs[index] = Some(output.locked()?);
        }
        Ok(outputs)
    }

    /// Fails if this output would replace one of the inputs.
    pub fn check_against(&self, inputs: &Inputs) -> Result<()> {
        if inputs.include(&self.target, self.kind) {
            refuse!("{self} is an input, and would be overwritten\nname another file");
        }
        Ok(())
    }

    /// Whether this and another output would overwrite, or garble, each other.
    fn clashes_with(&self, other: &Target) -> bool {
        match other {
            Target::Stdout(_) => self.is_stdout(),
            Target::Stream(_) => false,
            Target::File(path) => self.lock.as_ref().is_some_and(|lock| lock.is_on(path)),
        }
    }

    /// Locks the file. Warns if another program has it open.
    fn locked(mut self) -> Result<Self> {
        if let Some(file) = self.file() {
            let lock = self.named(Lock::on(file))?;
            self.lock = Some(Rc::new(lock));
        }
        if self.file().is_some_and(is_held_open) {
            (self.notify)(&format!(
                "{self} is open in another program, such as Excel; close it before this ends"
            ));
        }
        Ok(self)
    }

    fn new(typed: PathBuf, target: Target, kind: FileKind, notify: Notify) -> Self {
        let path = match &target {
            Target::File(path) => path,
            _ => &typed,
        };
        Self {
            seen: Cell::new(Stamp::of(path)),
            typed,
            target,
            kind,
            lock: None,
            reason_to_keep: Cell::new(None),
            is_replaceable: Cell::new(false),
            notify,
        }
    }

    /// Whether the output is standard output, named as `-` or `/dev/stdout`.
    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout(_))
    }

    /// The path of the output, if it is a regular file. The file may not exist yet.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::File(path) => Some(path),
            _ => None,
        }
    }

    /// The path of the output, if it is a regular file that already exists.
    pub fn existing(&self) -> Option<&Path> {
        self.file().filter(|file| file.exists())
    }

    /// The output `FILE.EXTENSION`, which shares this output's lock. Returns `None` for a stream.
    pub fn beside(&self, extension: &str) -> Option<Self> {
        let path = self.file()?.with_added_extension(extension);
        // The new file lies beside a link's target, so messages cannot use the link's name.
        let is_link = self.typed.is_symlink();
        let typed = if is_link { path.clone() } else { self.typed.with_added_extension(extension) };
        // Unfinished work is set aside or resumed before it is replaced, so it needs no ledger.
        let kind = FileKind { is_in_ledger: false, ..self.kind };
        let output = Self::new(typed, Target::File(path), kind, self.notify);
        Some(Self { lock: self.lock.clone(), is_replaceable: Cell::new(true), ..output })
    }

    /// Says that the present content is ours and unedited, or that the new content carries it on.
    pub fn allow_replacing(&self) {
        self.is_replaceable.set(true);
    }

    /// Arranges for the present content to be set aside when it is replaced. The notice shows
    /// `reason` after the file's name.
    pub fn keep(&self, reason: &'static str) {
        self.reason_to_keep.set(Some(reason));
    }

    /// Whether someone else has saved the file since we last looked. Each change is reported only
    /// once.
    pub fn take_change(&self) -> bool {
        let Some(file) = self.existing() else { return false };
        let now = Stamp::of(file);
        let before = self.seen.replace(now);
        now != before
    }

    /// Replaces the whole content with `bytes`.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Replaces the whole content with what `fill` writes. On failure, a regular file is left as it
    /// was.
    pub fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let Some(lock) = &self.lock else {
            let mut stream = self.appender()?;
            self.unless_closed(fill(&mut stream))?;
            return Ok(());
        };

        let draft = lock.draft.path();
        let _ = fs::remove_file(draft);
        let mut file = self.named(File::create_new(draft))?;
        self.named(fill(&mut file))?;
        self.named(sync(&file))?;
        drop(file);
        self.replace_with(draft)
    }

    /// Renames `draft` over this output, preserving the old file's permissions.
    pub(super) fn replace_with(&self, draft: &Path) -> Result<()> {
        let Some(path) = self.file() else { return Ok(()) };
        if is_held_open(path) {
            return self.save_under_new_name(draft, path);
        }
        if let Ok(old) = path.metadata() {
            self.named(set_permissions(draft, old.permissions()))?;
        }
        if let Some(reason) = self.take_reason_to_keep()
            && !have_same_content(draft, path)
        {
            self.keep_as_old(&reason)?;
        }
        self.seen.set(Stamp::of(draft));
        self.allow_replacing();
        // A ledger that cannot be written only costs a needless `FILE.old` later.
        let _ = ledger::record(self.kind, draft);
        self.named(rename(draft, path))
    }

    /// Saves `draft` when another program prevents `path` from being replaced. It takes the first
    /// free name of `results.new.csv`, `results.new.2.csv` and so on. Always returns an error,
    /// which gives that name.
    fn save_under_new_name(&self, draft: &Path, path: &Path) -> Result<()> {
        let name = |mark: String| {
            path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
        };
        let free = numbered("new").map(name).find(|name| !name.exists()).unwrap_or_default();
        self.named(rename(draft, &free))?;
        bail!(
            "cannot write {self}: it is open in another program, such as Excel\n\
             nothing is lost: the new version is beside it, as {}",
            free.file_name().unwrap_or_default().display()
        )
    }

    /// Removes the file, if there is one.
    pub fn remove(&self) -> Result<()> {
        if let Some(reason) = self.take_reason_to_keep() {
            self.keep_as_old(&reason)?;
        }
        if let Some(file) = self.existing() {
            self.named(remove(file))?;
        }
        Ok(())
    }

    /// Why the present content must not be lost, if there is any. It follows the file's name.
    fn take_reason_to_keep(&self) -> Option<String> {
        if self.take_change() {
            self.keep("was saved during the run");
        }
        if let Some(reason) = self.reason_to_keep.take() {
            return Some(reason.into());
        }
        let file = self.existing().filter(|file| has_content(file))?;
        if self.is_replaceable.get() || ledger::has(self.kind, file) {
            return None;
        }
        Some(format!("is not an unedited {} of ours", self.kind.name))
    }

    /// Sets the file aside, and tells the user why.
    fn keep_as_old(&self, reason: &str) -> Result<()> {
        if let Some(old) = self.set_aside()? {
            (self.notify)(&format!("{self} {reason}; {old} keeps it as it was"));
        }
        Ok(())
    }

    /// Renames the file, if it exists, to the first free name of `FILE.old`, `FILE.old.2` and so
    /// on. Returns the renamed file.
    pub fn set_aside(&self) -> Result<Option<Self>> {
        let Some(file) = self.existing() else { return Ok(None) };
        let old = numbered("old")
            .filter_map(|end| self.beside(&end))
            .find(|old| old.existing().is_none());
        if let Some(old_file) = old.as_ref().and_then(Self::file) {
            self.named(rename(file, old_file))?;
        }
        Ok(old)
    }

    /// Opens the output for appending.
    pub(super) fn appender(&self) -> Result<File> {
        self.named(match &self.target {
            Target::Stdout(stream) | Target::Stream(stream) => stream.try_clone(),
            Target::File(path) => File::options().append(true).open(path),
        })
    }

    /// Turns the result of a write into whether anyone is still reading. A closed standard output
    /// is not an error, since a reader such as `head` may stop early.
    pub(super) fn unless_closed(&self, written: io::Result<()>) -> Result<bool> {
        match written {
            Err(error) if self.is_stdout() && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(false)
            }
            written => self.named(written).map(|()| true),
        }
    }

    /// Adds this output's name to the error, if `result` is one.
    pub(super) fn named<T>(&self, result: io::Result<T>) -> Result<T> {
        result.map_err(|error| anyhow!("cannot write {self}: {error}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.typed.display())
    }
}

fn has_content(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
}

fn have_same_content(one: &Path, other: &Path) -> bool {
    let length = |file: &Path| file.metadata().map(|metadata| metadata.len()).ok();
    let digest = |file| digest_of_file(file).ok();
    length(one) == length(other) && digest(one).is_some_and(|one| Some(one) == digest(other))
}

/// The endless sequence `word`, `word.2`, `word.3` and so on.
fn numbered(word: &str) -> impl Iterator<Item = String> {
    [word.into()].into_iter().chain((2..).map(move |number| format!("{word}.{number}")))
}

fn target_of(path: &Path) -> Result<Target> {
    Target::of(path).with_context(|| format!("cannot write {}", path.display()))
}
