//! Makes one project of a student's uploads, in which a later one overrules an earlier.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use super::uploads::Upload;
use crate::grouping::group_by;
use crate::program::Runtime;
use crate::program::discovery::{Allowance, Choice, Search, files_in, name_of};

/// Copies `uploads`, which are in order, into `stage`, and finds the latest player among them.
pub fn merge(
    uploads: &[Upload],
    stage: &Path,
    search: Search,
    notes: &mut Vec<String>,
) -> Result<Option<Choice>> {
    let (mut allowance, mut choice) = (Allowance::SUBMISSION, Ok(None));
    for version in versions(uploads) {
        for upload in version {
            match copy(upload, stage, &mut allowance) {
                Err(why) if uploads.len() == 1 || is_disk_full(&why) => return Err(why),
                Err(why) => notes.push(format!("{}: {why:#}", name_of(&upload.path))),
                Ok(()) => {}
            }
        }
        if !matches!(choice, Ok(Some(Choice { can_play: true, .. }))) {
            choice = search.unpacking(stage, &mut allowance);
        }
    }
    let loose = || {
        uploads
            .iter()
            .rev()
            .take_while(|upload| !upload.is_bundle())
            .filter_map(|upload| Some(stage.join(upload.original_name()?)))
    };
    let mut choice = choice.or_else(|tie| {
        let alone = |file: PathBuf| {
            search.among([file].into_iter(), stage).ok()?.filter(|choice| choice.can_play)
        };
        let latest = loose().find_map(alone).ok_or(tie)?;
        notes
            .push(format!("of several programs, the latest was graded: {}", name_of(&latest.file)));
        anyhow::Ok(Some(latest))
    })?;
    // A file that follows a project mends the one of its name there.
    for file in loose().filter(|file| file.is_file()) {
        let is_namesake = |other: &PathBuf| *other != file && other.file_name() == file.file_name();
        if let [old] = &files_in(stage).filter(is_namesake).collect::<Vec<_>>()[..] {
            fs::rename(&file, old)?;
            choice
                .iter_mut()
                .filter(|choice| choice.file == file)
                .for_each(|choice| choice.file = old.clone());
        }
    }
    Ok(choice)
}

/// The latest first: an attempt's loose files with its last zip or folder, and then each other one.
fn versions(uploads: &[Upload]) -> Vec<Vec<&Upload>> {
    let attempts = group_by(uploads.iter().rev(), |upload| upload.attempt).into_iter();
    let split = |attempt: Vec<_>| {
        let (mut bundles, mut latest): (Vec<&Upload>, Vec<&Upload>) =
            attempt.into_iter().partition(|upload: &&Upload| upload.is_bundle());
        latest.extend(bundles.drain(..bundles.len().min(1)));
        latest.sort_by_key(|upload| std::cmp::Reverse(upload.order));
        [latest].into_iter().chain(bundles.into_iter().map(|bundle| vec![bundle]))
    };
    attempts.flat_map(split).collect()
}

fn copy(upload: &Upload, stage: &Path, allowance: &mut Allowance) -> Result<()> {
    let path = &upload.path;
    if upload.is_bundle() {
        return allowance.copy_project(path, stage);
    }
    // The number in `level-1.txt` may be its author's, and not the site's.
    let as_uploaded = upload.own_name.clone().filter(|_| Runtime::of(path).is_none());
    let names: IndexSet<String> = upload.original_name().into_iter().chain(as_uploaded).collect();
    names.iter().try_for_each(|name| allowance.copy_file(path, stage, name_in_stage(name)?))
}

/// Fails unless `name` is a plain one. The rest of a site's name for a file could be `..`.
pub fn name_in_stage(name: &str) -> Result<&Path> {
    let name = Path::new(name);
    ensure!(name.file_name() == Some(name.as_os_str()), "it has no usable name");
    Ok(name)
}

/// Whether the fault is the machine's, and not the submission's.
pub fn is_disk_full(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{QuotaExceeded, StorageFull};
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| matches!(error.kind(), StorageFull | QuotaExceeded))
}
