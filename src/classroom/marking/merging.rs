//! Merges a student's uploads into one project. A later upload overrides an earlier one.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use crate::classroom::intake::{Upload, UploadKind};
use crate::program::discovery::{Allowance, FoundPlayer, PlayerSearch, files_in, name_of};
use crate::text::group_by;

/// Copies `uploads`, which are sorted earliest first, into `stage`, and finds the latest player
/// among them. Each upload that cannot be copied adds a sentence to `failures`.
pub fn merge(
    uploads: &[Upload],
    stage: &Path,
    search: PlayerSearch,
    failures: &mut Vec<String>,
) -> Result<Option<FoundPlayer>> {
    let mut allowance = Allowance::SUBMISSION;
    let mut choice = Ok(None);
    for version in versions(uploads) {
        for upload in version {
            match copy(upload, stage, &mut allowance) {
                Err(why) if uploads.len() == 1 || is_disk_full(&why) => return Err(why),
                Err(why) => failures.push(format!("{}: {why:#}", upload.label())),
                Ok(()) => {}
            }
        }
        if !matches!(choice, Ok(Some(FoundPlayer { can_play: true, .. }))) {
            choice = search.unpacking(stage, &mut allowance);
        }
    }

    // The files that were handed in after the last folder or archive, the latest first.
    let loose = uploads.iter().rev().take_while(|upload| upload.kind() != UploadKind::Bundle);
    let loose: Vec<PathBuf> =
        loose.flat_map(Upload::original_name).map(|name| stage.join(name)).collect();
    let mut choice = choice.or_else(|tie| {
        let alone = |file: &PathBuf| search.among([file.clone()].into_iter(), stage).ok()?;
        loose.iter().filter_map(alone).find(|choice| choice.can_play).map(Some).ok_or(tie)
    })?;
    // A single file that is uploaded after a project replaces the project's file of the same name.
    for file in loose.into_iter().filter(|file| file.is_file()) {
        let is_namesake = |other: &PathBuf| *other != file && name_of(other) == name_of(&file);
        if let [old] = &files_in(stage).filter(is_namesake).collect::<Vec<_>>()[..] {
            fs::rename(&file, old)?;
            if let Some(choice) = choice.as_mut().filter(|choice| choice.file == file) {
                choice.file = old.clone();
            }
        }
    }
    Ok(choice)
}

/// Groups the uploads into versions of the project, the latest first. An attempt's loose files and
/// its last folder or archive are one version. Each of its other folders or archives is another.
fn versions(uploads: &[Upload]) -> Vec<Vec<&Upload>> {
    let attempt = |upload: &&Upload| upload.site_name.as_ref().map(|name| name.attempt);
    let latest_first: Vec<&Upload> = uploads.iter().rev().collect();
    let mut versions = Vec::new();
    for attempt in latest_first.chunk_by(|one, other| attempt(one) == attempt(other)) {
        let mut bundles = 0;
        let numbered = attempt.iter().map(|&upload| {
            let is_bundle = upload.kind() == UploadKind::Bundle;
            bundles += usize::from(is_bundle);
            (if is_bundle { bundles } else { 1 }, upload)
        });
        for version in group_by(numbered, |(number, _)| *number) {
            versions.push(version.into_iter().map(|(_, upload)| upload).collect());
        }
    }
    versions
}

fn copy(upload: &Upload, stage: &Path, allowance: &mut Allowance) -> Result<()> {
    if upload.kind() == UploadKind::Bundle {
        return allowance.copy_project(&upload.path, stage);
    }
    let mut names: IndexSet<String> = upload.original_name().into_iter().collect();
    // The `-1` in `level-1.txt` may be the student's own, so a data file is copied under both
    // names.
    if upload.kind() != UploadKind::Source {
        names.extend(upload.own_name());
    }
    for name in names.iter().map(Path::new) {
        // Once the course site's prefix is removed, a name could be `..`.
        ensure!(name.file_name() == Some(name.as_os_str()), "it has no usable name");
        allowance.copy_file(&upload.path, stage, name)?;
    }
    Ok(())
}

/// Whether the error is a full disk or quota, which is not the submission's fault.
pub fn is_disk_full(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(std::io::Error::kind);
    matches!(kind, Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
}
