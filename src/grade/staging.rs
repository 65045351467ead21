//! Puts a submission in a private folder, and finds its player there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use indexmap::IndexSet;

use super::Submission;
use super::teams::Team;
use crate::files::digest;
use crate::program::discovery::{Allowance, Search, entries, files_in, is_zip, name_of};
use crate::program::{Runtime, Source};
use crate::text::escape_controls;

/// Copies `submission` into the empty folder `stage`. An error is the submission's fault.
pub fn stage(
    submission: &Submission,
    stage: &Path,
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Source> {
    let (path, mut allowance) = (&submission.path, Allowance::SUBMISSION);
    if path.is_dir() {
        allowance.copy_folder(path, stage)?;
    } else if is_zip(path) {
        allowance.unzip(path, stage)?;
        if let [folder] = &entries(stage)?[..]
            && folder.is_dir()
            && !Team::of(folder).name.eq_ignore_ascii_case(&submission.team)
        {
            let folder = name_of(folder);
            notes.push(format!("the zip is named differently from its folder, {folder}"));
        }
    } else {
        return lone_file(submission, stage, allowance);
    }
    let Some(choice) = (Search { wanted }).unpacking(stage, &mut allowance)? else {
        let any = "file that is clearly the player: a .py, .js or .java file, or an executable";
        bail!("there is no {}", wanted.unwrap_or(any))
    };
    if wanted.is_some() && choice.namesakes > 1 {
        let graded = choice.file.strip_prefix(stage)?.display();
        notes.push(format!("of {} players, {graded} was graded", choice.namesakes));
    }
    Source::in_copy(stage, &choice.file)
}

fn lone_file(
    Submission { path, is_alone, .. }: &Submission,
    stage: &Path,
    mut allowance: Allowance,
) -> Result<Source> {
    let files = match (Runtime::of(path), is_alone) {
        // Compiling copies it, with all that it uses.
        (Some(Runtime::Java), true) => {
            let mut source = Source::file(path)?;
            source.root = Some(stage.into());
            return Ok(source);
        }
        (None, false) => bail!("it is not a zip or a folder"),
        (_, true) => {
            let source = Source::file(path)?;
            IndexSet::<PathBuf>::from_iter(source.version_1_files().into_iter().chain(source.files))
        }
        (_, false) => [path.clone()].into(),
    };
    let folder = path.parent().unwrap_or(path);
    // A module above the player's folder has no place in the copy.
    for file in files.iter().filter(|file| !file.iter().any(|part| part == "..")) {
        allowance.copy_file(file, stage, file.strip_prefix(folder)?)?;
    }
    Source::in_copy(stage, &stage.join(name_of(path)))
}

/// Lets a player that runs from its project's root also open the data files beside it by their
/// bare names, as it could in version 1.
pub fn link_data_files(source: &Source) -> Result<()> {
    let Some(root) = &source.root else { return Ok(()) };
    for folder in source.files[0]
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(root) && folder != root)
    {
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

/// A digest of any player, and of all that is staged with it, since it may read any of that.
pub fn contents_digest(player: Option<&Source>, stage: &Path) -> String {
    let files = files_in(stage).flat_map(|file| {
        let name = file.strip_prefix(stage).unwrap_or(&file).as_os_str().as_encoded_bytes();
        [name.to_vec(), fs::read(&file).unwrap_or_default()]
    });
    digest(files.chain(player.and_then(Source::version_1_digest).map(String::into_bytes)))
}

/// The path of the player within a folder or a zip.
pub fn place_of_player(submission: &Submission, player: &Source, stage: &Path) -> Option<String> {
    let place = player.files[0].strip_prefix(stage).ok()?;
    (submission.path.is_dir() || is_zip(&submission.path))
        .then(|| escape_controls(&place.to_string_lossy()))
}
