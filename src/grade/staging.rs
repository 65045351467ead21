//! Puts a submission in a private folder, and finds its player there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indexmap::IndexSet;

use super::Submission;
use super::merging::{is_disk_full, merge, name_in_stage};
use super::uploads::Upload;
use crate::files::digest;
use crate::platform::Scratch;
use crate::program::discovery::{
    Allowance, Search, entries, files_in, is_archive, is_zip, name_of,
};
use crate::program::{Runtime, Source};
use crate::text::escape_controls;

/// A private copy of a submission.
pub struct Staged {
    /// The player, or why there is none, which is the submission's fault.
    pub source: Result<Source, String>,
    /// The path of the player within the copy, unless it was handed in by itself.
    pub place: Option<String>,
    pub notes: Vec<String>,
    /// Where the copy is.
    pub folder: PathBuf,
    /// An empty folder for the player to write in.
    pub home: PathBuf,
    /// Holds both.
    pub scratch: Scratch,
}

impl Staged {
    /// Copies `submission`, and runs nothing. An error is the machine's.
    pub fn of(submission: &Submission, search: Search) -> Result<Self> {
        let (scratch, mut notes) = (Scratch::folder()?, Vec::new());
        let [folder, home] = ["submission", "home"].map(|name| scratch.path().join(name));
        [&folder, &home].into_iter().try_for_each(fs::create_dir)?;
        let (source, is_lone) = match &submission.uploads[..] {
            [upload] if !upload.is_bundle() => {
                (lone_file(upload, submission.is_alone, &folder), true)
            }
            _ => (project(submission, &folder, search, &mut notes), false),
        };
        let source = match source {
            Err(why) if is_disk_full(&why) => return Err(why),
            source => source.map_err(|why| format!("{why:#}")),
        };
        let place =
            source.iter().filter(|_| !is_lone).find_map(|source| within(&source.files[0], &folder));
        Ok(Self { source, place, notes, folder, home, scratch })
    }

    /// A digest of any player, and of all that is staged with it, since it may read any of that.
    pub fn digest(&self) -> String {
        contents_digest(self.source.as_ref().ok(), &self.folder)
    }
}

fn project(
    submission: &Submission,
    stage: &Path,
    search: Search,
    notes: &mut Vec<String>,
) -> Result<Source> {
    let Some(choice) = merge(&submission.uploads, stage, search, notes)? else {
        let any = "file that is clearly the player: a .py, .js or .java file, or an executable";
        bail!("there is no {}", search.wanted.unwrap_or(any))
    };
    if let ([upload], [folder]) = (&submission.uploads[..], &entries(stage)?[..])
        && is_zip(&upload.path)
        && folder.is_dir()
        && (upload.student.is_none() || upload.team().is_some())
        && !Upload::of(folder)
            .team()
            .unwrap_or(name_of(folder))
            .eq_ignore_ascii_case(&submission.team)
    {
        notes.push(format!("the zip is named differently from its folder, {}", name_of(folder)));
    }
    if search.wanted.is_some() && choice.namesakes > 1 {
        let graded = within(&choice.file, stage).unwrap_or_default();
        notes.push(format!("of {} players, {graded} was graded", choice.namesakes));
    }
    Source::in_copy(stage, &choice.file)
}

fn lone_file(upload: &Upload, is_alone: bool, stage: &Path) -> Result<Source> {
    let (path, mut allowance) = (&upload.path, Allowance::SUBMISSION);
    if !is_alone {
        let Some(name) = upload.original_name() else {
            bail!("it is a text entry or a link, and no file")
        };
        ensure!(!is_archive(path), "it is not a zip or a folder");
        allowance.copy_file(path, stage, name_in_stage(&name)?)?;
        let is_program =
            Runtime::of(path).is_some() || Search { wanted: None }.under(stage)?.is_some();
        ensure!(is_program, "it is not a program, a zip or a folder");
        return Source::in_copy(stage, &stage.join(name));
    }
    let mut source = Source::file(path)?;
    // Compiling copies it, with all that it uses.
    if source.runtime() == Some(Runtime::Java) {
        source.root = Some(stage.into());
        return Ok(source);
    }
    let folder = path.parent().unwrap_or(path);
    let files: IndexSet<PathBuf> =
        source.version_1_files().into_iter().chain(source.files).collect();
    // A module above the player's folder has no place in the copy.
    for file in files.iter().filter(|file| !file.iter().any(|part| part == "..")) {
        allowance.copy_file(file, stage, file.strip_prefix(folder)?)?;
    }
    Source::in_copy(stage, &stage.join(name_of(path)))
}

/// A relative path with forward slashes, which is safe to print.
fn within(file: &Path, folder: &Path) -> Option<String> {
    let parts: Vec<_> =
        file.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(escape_controls(&parts.join("/")))
}

/// Lets a player that runs from its project's root also open the data files beside it by their
/// bare names, as it could in version 1.
pub fn link_data_files(source: &Source) -> Result<()> {
    let Some(root) = &source.root else { return Ok(()) };
    let folders = source.files[0].ancestors().skip(1);
    for folder in folders.take_while(|folder| folder.starts_with(root) && folder != root) {
        for file in files_in(folder).filter(|file| Runtime::of(file).is_none()).collect::<Vec<_>>()
        {
            let link = root.join(file.strip_prefix(folder)?);
            // Whatever is at the root already comes first.
            let _ = fs::create_dir_all(link.parent().unwrap_or(root))
                .and_then(|()| fs::hard_link(&file, link));
        }
    }
    Ok(())
}

/// See [`Staged::digest`].
pub fn contents_digest(player: Option<&Source>, stage: &Path) -> String {
    let files = files_in(stage).flat_map(|file| {
        let parts = file.strip_prefix(stage).unwrap_or(&file).iter();
        let name = parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
        [name, fs::read(&file).unwrap_or_default()]
    });
    digest(files.chain(player.and_then(Source::version_1_digest).map(String::into_bytes)))
}
