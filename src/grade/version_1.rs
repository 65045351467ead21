//! Recognises the digests in the first release's gradebooks, which copied submissions differently.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Submission;
use super::staging::contents_digest;
use crate::platform::Scratch;
use crate::program::discovery::{Allowance, Search, files_in, is_zip, name_of};
use crate::program::{Runtime, Source};

/// Its player was one of this many shallowest programs. Trying each saves keeping its old rules.
const CANDIDATES: usize = 20;

/// Whether version 1 gave this digest to the submission's main file or folder, as that is now.
pub fn had_digest(submission: &Submission, search: Search, digest: &str) -> Result<bool> {
    let (scratch, mut allowance) = (Scratch::folder()?, Allowance::VERSION_1);
    let (path, stage) = (&submission.path, scratch.path());
    // Its digest covers what it had copied when it gave up.
    let _ = match Runtime::of(path) {
        _ if path.is_dir() || is_zip(path) => allowance.copy_project(path, stage),
        Some(_) if !submission.is_alone => allowance.copy_file(path, stage, name_of(path).as_ref()),
        // That is the digest of no files, which says nothing of a student's other uploads.
        None if !submission.is_alone && submission.uploads.len() == 1 => Ok(()),
        _ => return Ok(false),
    };
    if has_digest(stage, search, digest) {
        return Ok(true);
    }
    let zips: Vec<PathBuf> = files_in(stage).filter(|file| is_zip(file)).collect();
    let _ = zips.iter().try_for_each(|zip| allowance.unzip(zip, &zip.with_extension("unpacked")));
    Ok(!zips.is_empty() && has_digest(stage, search, digest))
}

fn has_digest(stage: &Path, search: Search, digest: &str) -> bool {
    let is_program = |file: &PathBuf| match search.wanted {
        Some(wanted) => name_of(file).eq_ignore_ascii_case(wanted) || file.parent() == Some(stage),
        None => Runtime::of(file).is_some() || file.extension().is_none(),
    };
    let mut programs: Vec<PathBuf> = files_in(stage).filter(is_program).collect();
    programs.sort_by_key(|file| file.iter().count());
    let players = programs.iter().take(CANDIDATES).map(|file| Source::file(file).ok());
    players.chain([None]).any(|player| contents_digest(player.as_ref(), stage) == digest)
}
