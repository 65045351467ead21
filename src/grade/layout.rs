//! Tells a class from one project.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::uploads::Upload;
use crate::program::discovery::{
    Search, entries, files_in, is_generated, is_zip, name_of, names_in,
};
use crate::program::{Runtime, Source};

/// What a build tool or an editor keeps at the root of a project.
const PROJECT_FILES: [&str; 8] = [
    "pom.xml",
    "build.xml",
    "build.gradle",
    "settings.gradle",
    "settings.gradle.kts",
    "package.json",
    "pyproject.toml",
    ".classpath",
];

/// Whether a course site has named what lies in `folder`.
pub fn is_course_download(folder: &Path) -> bool {
    let has_programs = |path: &Path| {
        is_zip(path)
            || Runtime::of(path).is_some()
            || files_in(path).any(|file| Runtime::of(&file).is_some())
    };
    // A project's file may happen to look the part, like `table_1_2_big.txt`, so programs decide.
    let mut uploads = Upload::all(&entries(folder).unwrap_or_default());
    uploads.retain(|upload| upload.own_name.is_none() || has_programs(&upload.path));
    2 * uploads.iter().filter(|upload| upload.student.is_some()).count() > uploads.len()
}

/// Whether `path` is one of `ours`, or a folder that holds one and no program.
pub fn is_output(path: &Path, ours: &[PathBuf]) -> bool {
    let holds_program = || files_in(path).any(|file| Runtime::of(&file).is_some());
    ours.iter().any(|own| own == path || own.parent() == Some(path) && !holds_program())
}

/// Whether `folder` is one project, by the rules in `docs/grading.md`.
pub fn is_one_project(folder: &Path, search: Search) -> Result<bool> {
    if is_course_download(folder) {
        return Ok(false);
    }
    let holders = holders(folder, search)?;
    if holders.iter().any(|holder| holder.ends_with("src"))
        || holders.len() < 3 && PROJECT_FILES.iter().any(|name| folder.join(name).exists())
    {
        return Ok(true);
    }
    let Some(file) = player_directly_in(folder, search) else {
        return Ok(is_one_program(folder, search));
    };
    // One other holder may be a backup.
    let others: Vec<_> =
        holders.iter().filter(|holder| holder.is_dir() || is_zip(holder)).collect();
    if let [one, other, ..] = others[..] {
        let [file, one, other] = [&file, one, other].map(|path| name_of(path));
        bail!(
            "is this one submission or a class? {file} lies beside {one} and {other}\n\
             name that file to grade it alone, or move it into a folder to grade the class"
        );
    }
    Ok(true)
}

/// Whether one of the sources that lie directly in `folder` uses all the players there.
fn is_one_program(folder: &Path, search: Search) -> bool {
    let players = search.players(loose_files(folder), folder);
    let uses_all = |source: Source| {
        source.files.len() > 1 && players.iter().all(|player| source.files.contains(player))
    };
    let sources = loose_files(folder).filter(|file| Runtime::of(file).is_some());
    !players.is_empty() && sources.flat_map(|file| Source::file(&file)).any(uses_all)
}

/// The one player that lies directly in `folder`.
pub fn player_directly_in(folder: &Path, search: Search) -> Option<PathBuf> {
    Some(search.among(loose_files(folder), folder).ok()??.file)
}

fn loose_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    entries(folder).into_iter().flatten().filter(|entry| entry.is_file())
}

/// The entries of `folder` that pass [`is_holder`].
pub fn holders(folder: &Path, search: Search) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|entry| is_holder(entry, search)).collect())
}

/// Whether `entry` is, or holds, what could be a player. A zip is judged by its list of names.
pub fn is_holder(entry: &Path, search: Search) -> bool {
    let (folder, extension) = (entry.parent().unwrap_or(entry), |path: &Path| {
        path.extension().map(|end| end.to_ascii_lowercase())
    });
    let could_be_player = |name: &PathBuf| {
        let is_source = match search.wanted {
            Some(wanted) => extension(name) == extension(wanted.as_ref()),
            None => Runtime::of(name).is_some(),
        };
        !is_generated(name) && (is_source || extension(name) == Some("zip".into()))
    };
    let mut files = if entry.is_dir() { files_in(entry).collect() } else { vec![entry.to_owned()] };
    files.retain(|file| !file.strip_prefix(folder).is_ok_and(is_generated));
    files.iter().any(|file| is_zip(file) && names_in(file).iter().any(could_be_player))
        || !search.players(files.into_iter(), folder).is_empty()
}
