//! Reads gradebooks from older releases, which have fewer columns and other digests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::row::{GRADED, GradeRow, REVIEW, loosely, site_cells};
use crate::Game;
use crate::classroom::intake::{Class, Submission, UploadKind};
use crate::classroom::marking::{Grader, Staged, contents_digest};
use crate::files::{Sheet, digest, name_as_text};
use crate::platform::Scratch;
use crate::program::discovery::{Allowance, PlayerSearch, files_in, is_archive, name_of};
use crate::program::{Language, Source};

/// The columns that version 1 lacked. Version 2 had the first three.
pub const ADDED_COLUMNS: [&str; 5] = ["student", "student_id", "late", "status", "checksum"];

/// How many of a submission's least deeply nested programs are tried as the player that version 1
/// chose. Trying them all means that version 1's rules for choosing need not be kept.
const CANDIDATES: usize = 20;

/// Adds any of [`ADDED_COLUMNS`] that a gradebook lacks. The checksum stays empty, since we cannot
/// tell which cells were edited.
pub fn add_columns(sheet: &mut Sheet, class: &Class) {
    let added: Vec<&str> =
        ADDED_COLUMNS.into_iter().filter(|name| sheet.add_column(name)).collect();
    let mut owners = HashMap::new();
    for submission in &class.submissions {
        owners.extend(submission.uploads.iter().map(|upload| (upload.label(), submission)));
    }
    for row in 0..sheet.len() {
        // A total of 0 with no games may only mean that the player was not found, so it needs
        // review.
        let is_unplayed =
            ["total", "games"].iter().all(|name| loosely(sheet.get(row, name)) == "0");
        let status = ("status", if is_unplayed { REVIEW } else { GRADED }.to_owned());
        let from_site = owners.get(sheet.get(row, "submission")).map(|one| site_cells(one));
        for (column, cell) in from_site.into_iter().flatten().chain([status]) {
            if added.contains(&column) {
                sheet.set(row, column, name_as_text(&cell).into());
            }
        }
    }
}

/// The digest of the rubric, the deals and the opponent as version 1 computed it. That version
/// identified the opponent by a different set of files.
pub fn version_1_terms<G: Game>(grader: &Grader<G>) -> String {
    let Grader { rubric, graded, .. } = grader;
    let mut opponent = rubric.opponent.as_deref().map_or("random", str::trim).to_owned();
    if let Some(files) = graded.opponent.info.files.version_1_digest() {
        opponent = format!("{opponent}#{files}");
    }
    digest([graded.dealt.setting.to_string(), opponent, rubric.scoring()])
}

/// Whether version 3 graded `row` on these same files, with a list that corrected the owner or
/// named the player. Only the digest records that, so each possible correction is tried against it.
pub fn was_corrected(row: &GradeRow, staged: &Staged) -> bool {
    let Some(old) = &row.digest else { return false };
    let mut contents = vec![staged.digest.clone()];
    for file in files_in(&staged.folder) {
        for name in [staged.name_within(&file), name_of(&file)] {
            contents.push(digest([&staged.digest, &name]));
        }
    }
    let with_owner = |contents: &String| {
        ["true", "false"]
            .map(|late| digest([contents, &*row.team, &row.student, &row.student_id, late]))
    };
    contents[1..].contains(&old.contents)
        || contents.iter().flat_map(with_owner).any(|corrected| corrected == old.contents)
}

/// Whether an older release would give this digest to the submission's present files. `staged` is
/// the folder that holds their copy.
pub fn had_digest(
    submission: &Submission,
    staged: &Path,
    search: PlayerSearch,
    digest: &str,
) -> Result<bool> {
    // Version 2 copied the same files, but may have taken another of them for the player.
    if has_digest(staged, search, digest) {
        return Ok(true);
    }
    // Version 1 copied only the main file or folder.
    let Some(main) = submission.uploads.iter().find(|upload| upload.label() == submission.name)
    else {
        return Ok(false);
    };
    let (scratch, mut allowance) = (Scratch::folder()?, Allowance::VERSION_1);
    let (path, stage) = (&main.path, scratch.path());
    // A failure is ignored: version 1 took the digest of whatever it had copied before the failure.
    let _ = match main.kind() {
        UploadKind::Bundle => allowance.copy_project(path, stage),
        _ if main.is_alone() => return Ok(false),
        UploadKind::Source => allowance.copy_file(path, stage, name_of(path).as_ref()),
        // Version 1 copied nothing here. That empty digest counts only if there are no other
        // uploads.
        _ if submission.uploads.len() == 1 => Ok(()),
        _ => return Ok(false),
    };
    if has_digest(stage, search, digest) {
        return Ok(true);
    }
    let zips: Vec<PathBuf> = files_in(stage).filter(|file| is_archive(file)).collect();
    let _ = zips.iter().try_for_each(|zip| allowance.unpack(zip, &zip.with_extension("unpacked")));
    Ok(!zips.is_empty() && has_digest(stage, search, digest))
}

fn has_digest(stage: &Path, search: PlayerSearch, digest: &str) -> bool {
    let is_program = |file: &PathBuf| match search.wanted {
        Some(wanted) => name_of(file).eq_ignore_ascii_case(wanted) || file.parent() == Some(stage),
        None => Language::of(file).is_some() || file.extension().is_none(),
    };
    let mut programs: Vec<PathBuf> = files_in(stage).filter(is_program).collect();
    programs.sort_by_key(|file| file.iter().count());
    let players = programs.iter().take(CANDIDATES).map(|file| Source::file(file).ok());
    players.chain([None]).any(|player| contents_digest(player.as_ref(), stage) == digest)
}
