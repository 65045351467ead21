//! Finds the reasons to doubt that the file which was chosen is the team's player.

use std::fs;
use std::path::{Path, PathBuf};

use crate::classroom::intake::{Upload, UploadKind, holds_player};
use crate::program::Language;
use crate::program::discovery::{PlayerSearch, files_in, is_jar, name_of, without_copy_number};

/// The files under `root` that could be the player instead of `own[0]`, whose sources are `own`.
pub fn rivals(own: &[PathBuf], root: &Path, search: PlayerSearch) -> Vec<PathBuf> {
    let real = |file: &PathBuf| dunce::canonicalize(file).ok();
    let own_files: Vec<_> = own.iter().map(real).collect();
    // A Java project has several classes that look like a player, so only a namesake counts. A jar
    // was probably built from the sources, and an executable from any that are compiled.
    let is_rival = |file: &PathBuf| {
        !own_files.contains(&real(file))
            && !is_jar(file)
            && (Language::of(&own[0]).is_some()
                || Language::of(file).is_none_or(|it| it.compiler().is_none()))
            && (!is_java(file) || own.iter().any(|own| class_name(own) == class_name(file)))
    };
    search.players(files_in(root).filter(is_rival), root)
}

/// The first of the rivals that can play, and is no exact copy of one of the player's sources.
pub fn different_player<'a>(
    rivals: &'a [PathBuf],
    own: &[PathBuf],
    root: &Path,
    search: PlayerSearch,
) -> Option<&'a PathBuf> {
    let contents: Vec<_> = own.iter().map(|file| fs::read(file).ok()).collect();
    let can_play = |file: &PathBuf| {
        search.among([file.clone()].into_iter(), root).ok().flatten().is_some_and(|it| it.can_play)
    };
    rivals.iter().find(|rival| can_play(rival) && !contents.contains(&fs::read(rival).ok()))
}

/// How many of the uploads are a whole player each.
pub fn version_count(uploads: &[Upload], search: PlayerSearch) -> usize {
    match uploads {
        [_] => 1,
        several => several.iter().filter(|upload| is_version(upload, search)).count(),
    }
}

/// The reason to think that the latest of several uploads holds a newer player than the one whose
/// sources are `own`. `failures` are the notes on the uploads that could not be copied.
pub fn doubt_about_latest(
    uploads: &[Upload],
    own: &[PathBuf],
    failures: &[String],
    search: PlayerSearch,
) -> Option<String> {
    let could_hold_player = |upload: &&Upload| {
        upload.kind().advice().is_some()
            || upload.kind() == UploadKind::Bundle
            || is_version(upload, search)
    };
    let latest = uploads.iter().rfind(could_hold_player).filter(|_| uploads.len() > 1)?;
    let label = latest.label();
    let has_failed = failures.iter().any(|note| note.starts_with(&format!("{label}: ")));
    if has_failed || latest.kind().advice().is_some() {
        return Some(format!("its latest upload, {label}, could not be opened"));
    }
    let is_used = |file: &PathBuf| Some(name_of(file)) == latest.original_name();
    let is_passed_over = latest.kind() == UploadKind::Source && !own.iter().any(is_used);
    is_passed_over.then(|| format!("its latest upload, {label}, may be a newer player"))
}

/// Whether an upload is a whole player. A Java player is usually several files that look the part.
fn is_version(upload: &Upload, search: PlayerSearch) -> bool {
    !is_java(&upload.path) && holds_player(&upload.path, search)
}

fn is_java(file: &Path) -> bool {
    Language::of(file).is_some_and(Language::is_java)
}

/// The name of a Java file's class, which a copy such as `Player (1).java` shares.
fn class_name(file: &Path) -> String {
    without_copy_number(&name_of(&file.with_extension(""))).into()
}
