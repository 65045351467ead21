//! Puts a submission in a private folder, and finds its player there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use indexmap::IndexSet;

use super::Submission;
use super::archive::{Allowance, is_zip};
use super::listing::{entries, files_in, name_of, player_directly_in};
use super::teams::Team;
use crate::files::digest;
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
    let mut players = players_under(stage, wanted);
    if players.is_empty() {
        // Some course sites put each team's zip in a folder of its own.
        for zip in files_in(stage).filter(|file| is_zip(file)).collect::<Vec<_>>() {
            allowance.unzip(&zip, &zip.with_extension("unpacked"))?;
        }
        players = players_under(stage, wanted);
    }
    let Some(player) = players.first() else {
        let any = "file that is clearly the player: a .py, .js or .java file, or an executable";
        bail!("there is no {}", wanted.unwrap_or(any))
    };
    if wanted.is_some() && players.len() > 1 {
        let graded = player.strip_prefix(stage)?.display();
        notes.push(format!("of {} players, {graded} was graded", players.len()));
    }
    Source::file(player)
}

fn lone_file(
    Submission { path, is_alone, .. }: &Submission,
    stage: &Path,
    mut allowance: Allowance,
) -> Result<Source> {
    let files = match (Runtime::of(path), is_alone) {
        // Compiling copies it, with all that it uses.
        (Some(Runtime::Java), true) => return Source::file(path),
        (None, false) => bail!("it is not a zip or a folder"),
        (_, true) => {
            let source = Source::file(path)?;
            let files: IndexSet<_> =
                source.version_1_files().into_iter().chain(source.files).collect();
            // A module above the player's folder has no place in the copy.
            files
                .into_iter()
                .filter(|file| !file.components().any(|part| part.as_os_str() == ".."))
                .collect()
        }
        (_, false) => vec![path.clone()],
    };
    let staged =
        |file: &Path| stage.join(file.strip_prefix(path.parent().unwrap_or(path)).unwrap_or(file));
    files.iter().try_for_each(|file| allowance.copy_file(file, &staged(file)))?;
    Source::file(&staged(path))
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

/// The players at any depth, nearest first, and one in `src` before its equals.
fn players_under(root: &Path, wanted: Option<&str>) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        files_in(root).filter_map(|file| Some(file.parent()?.into())).collect();
    folders.sort_by_cached_key(|folder| {
        (folder.components().count(), !folder.ends_with("src"), folder.clone())
    });
    folders.dedup();
    folders.iter().filter_map(|folder| player_directly_in(folder, wanted)).collect()
}
