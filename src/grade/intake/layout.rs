//! Tells a class from one project.

use std::path::{Path, PathBuf};

use super::Kind;
use super::sites::read_names;
use crate::program::discovery::{
    PlayerSearch, entries, files_in, is_archive, is_generated, name_of, names_in,
};
use crate::program::{Language, Source};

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

/// What a folder looks like.
pub enum Layout {
    /// A course site has named its entries, or several of them hold a player.
    Class,
    Project,
    /// At most one of its entries holds a player, and nothing marks it as a project.
    Sparse,
    /// It could be either, as this sentence explains.
    Ambiguous(String),
}

impl Layout {
    /// Judges `folder` by the rules in `docs/grading.md`.
    pub fn of(folder: &Path, search: PlayerSearch) -> Self {
        let entries = entries(folder).unwrap_or_default();
        if is_course_download(&entries) {
            return Self::Class;
        }
        let holders: Vec<_> = entries.iter().filter(|entry| holds_player(entry, search)).collect();
        let has_project_file = PROJECT_FILES.iter().any(|name| folder.join(name).exists());
        if holders.iter().any(|holder| holder.ends_with("src"))
            || (has_project_file && holders.len() < 3)
        {
            return Self::Project;
        }

        let loose = || entries.iter().filter(|entry| entry.is_file()).cloned();
        if let Ok(Some(player)) = search.among(loose(), folder)
            && !player.is_one_of_several
        {
            // One other holder may be a backup.
            let mut bundles = holders.iter().filter(|holder| Kind::of(holder) == Kind::Bundle);
            let (Some(one), Some(other)) = (bundles.next(), bundles.next()) else {
                return Self::Project;
            };
            let [file, one, other] = [&player.file, one, other].map(|path| name_of(path));
            return Self::Ambiguous(format!("{file} lies beside {one} and {other}"));
        }

        let players = search.players(loose(), folder);
        // A homework may have a class or two that nothing uses, such as a draft.
        let uses_most = |source: Source| {
            let used = players.iter().filter(|player| source.files.contains(player)).count();
            let uses_all = source.files.len() > 1 && used == players.len();
            uses_all || (used >= 3 && 2 * used > players.len())
        };
        let sources = loose().filter(|file| Kind::of(file) == Kind::Source);
        if !players.is_empty() && sources.flat_map(|file| Source::file(&file)).any(uses_most) {
            return Self::Project;
        }

        // The archives beside a lone one with a player may be corrupt, or lack the player.
        let uploads = entries.iter().filter(|entry| Kind::of(entry).is_code()).count();
        match holders[..] {
            [] => Self::Sparse,
            [only] if !is_archive(only) || uploads == 1 => Self::Sparse,
            _ => Self::Class,
        }
    }
}

/// Whether a course site has named at least half of these files and folders.
fn is_course_download(entries: &[PathBuf]) -> bool {
    // A project's file may happen to look the part, like `table_1_2_big.txt`, so code decides.
    let mut names = read_names(entries, |_| false).into_iter().zip(entries).collect::<Vec<_>>();
    names.retain(|(name, path)| {
        Kind::of(path).is_code() || name.as_ref().is_some_and(|name| name.own.is_none())
    });
    let named = names.iter().filter(|(name, _)| name.is_some()).count();
    named > 0 && 2 * named >= names.len()
}

/// Whether `entry` is, or holds, what could be a player. An archive is judged by its list of names.
pub fn holds_player(entry: &Path, search: PlayerSearch) -> bool {
    let folder = entry.parent().unwrap_or(entry);
    let extension = |path: &Path| path.extension().map(|end| end.to_ascii_lowercase());
    let could_be_player = |name: &PathBuf| {
        let is_source = match search.wanted {
            Some(wanted) => extension(name) == extension(wanted.as_ref()),
            None => Language::of(name).is_some(),
        };
        !is_generated(name) && (is_source || extension(name) == Some("zip".into()))
    };
    let mut files = if entry.is_dir() { files_in(entry).collect() } else { vec![entry.to_owned()] };
    files.retain(|file| !file.strip_prefix(folder).is_ok_and(is_generated));
    files.iter().any(|file| is_archive(file) && names_in(file).iter().any(could_be_player))
        || !search.players(files.into_iter(), folder).is_empty()
}
