//! Tells a class from one project, and its submissions from what lies among them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::teams::Team;
use crate::program::Runtime;
use crate::program::discovery::{Search, entries, files_in, is_archive, is_zip, name_of, names_in};

/// The entries that get a row, and the rest. An archive that cannot be read gets one, and so does
/// the only upload of a student, whatever it is, so that nobody is missing from the gradebook.
pub fn submissions_among(entries: Vec<PathBuf>) -> [Vec<PathBuf>; 2] {
    let could_play =
        |path: &PathBuf| path.is_dir() || is_archive(path) || Runtime::of(path).is_some();
    let (mut graded, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(could_play);
    let mut students: HashSet<_> =
        graded.iter().filter_map(|path| Team::of(path).student).collect();
    let is_first =
        |path: &PathBuf| Team::of(path).student.is_some_and(|name| students.insert(name));
    let (firsts, rest): (Vec<_>, _) = others.into_iter().partition(is_first);
    graded.extend(firsts);
    [graded, rest]
}

/// Whether `path` is one of `ours`, or a folder that holds one and no program.
pub fn is_output(path: &Path, ours: &[PathBuf]) -> bool {
    let holds_program = || files_in(path).any(|file| Runtime::of(&file).is_some());
    ours.iter().any(|own| own == path || own.parent() == Some(path) && !holds_program())
}

/// Whether the player lies directly in `folder`, or in its `src`.
pub fn is_one_project(folder: &Path, player: Option<&str>, holders: &[PathBuf]) -> Result<bool> {
    // One other holder may be a backup, or a library.
    let Some(file) = player_directly_in(folder, player) else {
        return Ok(holders.len() <= 2 && holders.iter().any(|holder| holder.ends_with("src")));
    };
    let others: Vec<_> = holders.iter().filter(|holder| Runtime::of(holder).is_none()).collect();
    if let [one, other, ..] = others[..] {
        let [file, one, other] = [&file, one, other].map(|path| name_of(path));
        bail!(
            "is this one submission or a class? {file} lies beside {one} and {other}\n\
             name that file to grade it alone, or move it into a folder to grade the class"
        );
    }
    Ok(true)
}

/// The one player that lies directly in `folder`.
pub fn player_directly_in(folder: &Path, wanted: Option<&str>) -> Option<PathBuf> {
    let files = entries(folder).ok()?.into_iter().filter(|entry| entry.is_file());
    Some(Search { wanted }.among(files, folder).ok()??.file)
}

/// The entries of `folder` that pass [`is_holder`].
pub fn holders(folder: &Path, player: Option<&str>) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|entry| is_holder(entry, player)).collect())
}

/// Whether `entry` is, or holds, what could be a player.
pub fn is_holder(entry: &Path, player: Option<&str>) -> bool {
    let is_player = |file: &Path| {
        player.map_or(Runtime::of(file).is_some(), |name| name_of(file).eq_ignore_ascii_case(name))
    };
    let holds_player = |file: &Path| {
        is_player(file) || is_zip(file) && names_in(file).iter().any(|name| is_player(name))
    };
    match entry.is_dir() {
        true => files_in(entry).any(|file| holds_player(&file)),
        false => Runtime::of(entry).is_some() || holds_player(entry),
    }
}
