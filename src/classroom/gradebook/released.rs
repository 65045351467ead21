//! What older releases wrote: gradebooks with fewer columns, and version 1's digests.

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

/// Version 1's player was one of this many shallowest programs. Trying each saves keeping its rules.
const CANDIDATES: usize = 20;

/// Adds any of [`ADDED_COLUMNS`] that a gradebook lacks. The checksum stays empty, since nobody
/// knows what was edited.
pub fn add_columns(sheet: &mut Sheet, class: &Class) {
    let added: Vec<&str> =
        ADDED_COLUMNS.into_iter().filter(|name| sheet.add_column(name)).collect();
    let mut owners = HashMap::new();
    for submission in &class.submissions {
        owners.extend(submission.uploads.iter().map(|upload| (upload.label(), submission)));
    }
    for row in 0..sheet.len() {
        // A 0 without a game may be for a player that was merely not found.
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

/// The digest that version 1 gave to a grader's terms. It knew the opponent by other files.
pub fn version_1_terms<G: Game>(grader: &Grader<G>) -> String {
    let Grader { rubric, graded, .. } = grader;
    let mut opponent = rubric.opponent.as_deref().map_or("random", str::trim).to_owned();
    if let Some(files) = graded.opponent.info.files.version_1_digest() {
        opponent = format!("{opponent}#{files}");
    }
    digest([graded.dealt.setting.to_string(), opponent, rubric.scoring()])
}

/// Whether version 3 graded `row` on these very files, but with a list that corrected its owner or
/// named its player. It kept no record of that but the digest.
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

/// Whether an older release gave this digest to the submission as that is now, in its copy `staged`.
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
    // Its digest covers what it had copied when it gave up.
    let _ = match main.kind() {
        UploadKind::Bundle => allowance.copy_project(path, stage),
        _ if main.is_alone() => return Ok(false),
        UploadKind::Source => allowance.copy_file(path, stage, name_of(path).as_ref()),
        // That is the digest of no files, which says nothing of a student's other uploads.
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
