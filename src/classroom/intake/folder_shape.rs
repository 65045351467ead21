//! Decides whether a folder holds a whole class or one project.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::UploadKind;
use super::sites::read_names;
use crate::files::read_text;
use crate::program::discovery::{
    PlayerSearch, entries, files_in, is_archive, is_generated, is_jar, name_of, names_in,
};
use crate::program::java::Outline;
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

/// Matches the names of Java classes, such as `Pile`, that are one part of a game and not a team's
/// whole player.
static ROLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(Human|Person|User|Pile|Marble|(Nim)?(Game|Main|Driver|Runner))|^(Nim|Player)$")
        .expect("the pattern is valid")
});

/// What a folder looks like.
pub enum FolderShape {
    /// A course site has named its entries, or several of them hold a player.
    Class,
    Project,
    /// At most one of its entries holds a player, and nothing marks it as a project.
    Sparse,
    /// The folder could be a class or a project, for the reason that this sentence gives.
    Ambiguous(String),
}

impl FolderShape {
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

        if is_java_project(&entries) {
            return Self::Project;
        }

        // A jar beside another player is taken for one team's upload, and not for the project's
        // player.
        let is_loose = |entry: &&PathBuf| entry.is_file() && !(is_jar(entry) && holders.len() > 1);
        let loose = || entries.iter().filter(is_loose).cloned();
        if let Ok(Some(player)) = search.among(loose(), folder)
            && !player.is_one_of_several
        {
            // One folder or archive that also holds a player may be a backup. Two suggest a class.
            let mut bundles =
                holders.iter().filter(|holder| UploadKind::of(holder) == UploadKind::Bundle);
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
        let sources = loose().filter(|file| UploadKind::of(file) == UploadKind::Source);
        if !players.is_empty() && sources.flat_map(|file| Source::file(&file)).any(uses_most) {
            return Self::Project;
        }

        // If only one archive holds a player, the other uploads may still be teams' broken
        // submissions.
        let uploads = entries.iter().filter(|entry| UploadKind::of(entry).is_code()).count();
        match holders[..] {
            [] => Self::Sparse,
            [only] if !is_archive(only) || uploads == 1 => Self::Sparse,
            _ => Self::Class,
        }
    }
}

/// Whether these entries are the sources of one Java program, and not each a team's.
fn is_java_project(entries: &[PathBuf]) -> bool {
    let outline = |file: &PathBuf| {
        let is_java = file.is_file() && Language::of(file).is_some_and(Language::is_java);
        Some(Outline::of(&read_text(file).ok().filter(|_| is_java)?))
    };
    let code: Vec<&PathBuf> =
        entries.iter().filter(|entry| UploadKind::of(entry).is_code()).collect();
    let sources: Vec<(String, Outline)> = code
        .iter()
        .filter(|file| file.is_file())
        .filter_map(|file| Some((name_of(&file.with_extension("")), outline(file)?)))
        .collect();

    let is_used_package = |folder: &&PathBuf| {
        let name = name_of(folder);
        let is_in_package =
            |file| outline(&file).is_some_and(|it| it.package().first() == Some(&&*name));
        sources.iter().any(|(_, source)| source.mentions(&name))
            && files_in(folder).any(is_in_package)
    };
    let names_role =
        |(name, source): &(String, Outline)| ROLE.is_match(name) && source.declares(name);
    let is_all_java = sources.len() == code.len();
    code.iter().any(is_used_package) || is_all_java && sources.iter().any(names_role)
}

/// Whether a course site has named at least half of these files and folders.
fn is_course_download(entries: &[PathBuf]) -> bool {
    // A data file such as `table_1_2_big.txt` can look like a site's name by accident, so only
    // code, text entries and links are counted.
    let mut names = read_names(entries, |_| false).into_iter().zip(entries).collect::<Vec<_>>();
    names.retain(|(name, path)| {
        UploadKind::of(path).is_code() || name.as_ref().is_some_and(|name| name.own.is_none())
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
