//! A commit's copy of a project, from which a player such as `bot.py@HEAD` plays.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Language;
use super::discovery::name_of;
use super::git::Repository;
use crate::files::read_text;
use crate::platform::Scratch;
use crate::platform::files::link;

/// The words that begin to tell of a file that is not there, in the languages that we run.
const SIGNS_OF_ABSENCE: [&str; 7] = [
    "No such file",
    "NoSuchFile",
    "NotFound",
    "ENOENT",
    "ImportError",
    "Cannot find module",
    "unable to open",
];

/// The whole tree of one commit, in a temporary folder.
pub struct Revision {
    /// As the user typed it, such as `HEAD~2`.
    name: String,
    repository: Repository,
    /// The top of the tree.
    copy: PathBuf,
    _scratch: Scratch,
    /// The player's file or folder, from the top of the tree.
    player: PathBuf,
    /// The work tree's files and folders that the commit lacks, from its top.
    absent: Vec<PathBuf>,
}

impl Revision {
    /// Copies the revision `name` of the repository that the player at `path` lies in.
    pub fn check_out(path: &Path, name: &str) -> Result<Self> {
        let path = resolved(path)?;
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        let repository = Repository::around(folder)?;
        let Some(commit) = repository.commit(name) else {
            bail!("there is no revision '{name}' in {}", repository.0.display());
        };
        let scratch = Scratch::folder()?;
        let copy = place_among_neighbours(&repository.0, scratch.path())?;
        repository.write_tree(&commit, &copy)?;

        let player = path.strip_prefix(&repository.0).context("it is outside the work tree")?;
        if !copy.join(player).exists() {
            let why = if path.exists() { ": it is untracked, or was added later" } else { "" };
            bail!("{} is not in {name}{why}", player.display());
        }
        let mut absent = repository.paths()?;
        absent.retain(|path| !copy.join(path).exists() && repository.0.join(path).exists());
        Ok(Self {
            name: name.into(),
            player: player.into(),
            repository,
            copy,
            _scratch: scratch,
            absent,
        })
    }

    /// The player's file or folder in the copy.
    pub fn player(&self) -> PathBuf {
        self.copy.join(&self.player)
    }

    /// The copy's counterpart of our working folder, or `None` if that lies outside the repository.
    pub fn working_folder(&self) -> Result<Option<PathBuf>> {
        let working = dunce::canonicalize(".")?;
        let Ok(within) = working.strip_prefix(&self.repository.0) else { return Ok(None) };
        let folder = self.copy.join(within);
        fs::create_dir_all(&folder)?;
        Ok(Some(folder))
    }

    /// The work tree's counterpart of a path in the copy.
    pub fn in_work_tree(&self, path: &Path) -> Option<PathBuf> {
        Some(self.repository.0.join(path.strip_prefix(&self.copy).ok()?))
    }

    /// The first of these files that is source code in the work tree, and so is not of this revision.
    pub fn source_in_work_tree<'a>(&self, files: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let is_in_work_tree =
            |file: PathBuf| file.starts_with(&self.repository.0) && !file.starts_with(&self.copy);
        let mut sources = files.iter().filter(|file| Language::of(file).is_some());
        sources.find(|file| dunce::canonicalize(file).is_ok_and(is_in_work_tree))
    }

    /// Says which file of the work tree this revision lacks, if these sources or arguments name one.
    pub fn missing_file_in_sources(
        &self,
        sources: &[PathBuf],
        arguments: &[&str],
    ) -> Option<String> {
        let mut text = arguments.join(" ");
        for source in sources.iter().filter(|file| Language::of(file).is_some()) {
            let code = read_text(source).unwrap_or_default();
            for line in code.lines().map(str::trim) {
                let is_import = words(line).any(|word| ["import", "mod"].contains(&word));
                // Elsewhere only a quoted text can name a file.
                let quoted = line.split(['"', '\'']).skip(1).step_by(2);
                let parts = quoted.filter(|text| text.contains(['.', '/']));
                text.extend(parts.chain(is_import.then_some(line)).flat_map(|part| ["\n", part]));
            }
        }
        self.missing_file_in(&text)
    }

    /// The same for the report of a fault, if that tells of a missing file. Where it does not say
    /// which, the player's `sources` may.
    pub fn missing_file_in_fault(&self, report: &str, sources: &[PathBuf]) -> Option<String> {
        let tells_of_absence =
            |line: &&str| SIGNS_OF_ABSENCE.iter().any(|sign| line.contains(sign));
        let lines = Vec::from_iter(report.lines().filter(tells_of_absence));
        if lines.is_empty() {
            return None;
        }
        self.missing_file_in(&lines.join("\n"))
            .or_else(|| self.missing_file_in_sources(sources, &[]))
    }

    fn missing_file_in(&self, text: &str) -> Option<String> {
        let names: HashSet<&str> = words(text).collect();
        // A module is named without its extension, and perhaps after its package's name.
        let modules: HashSet<&str> = names.iter().flat_map(|name| name.split('.')).collect();
        let is_named = |path: &&PathBuf| {
            let is_module = Language::of(path).is_some() || path.extension().is_none();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            names.contains(&*name_of(path)) || is_module && modules.contains(&*stem)
        };
        let path = self.absent.iter().find(is_named)?;
        Some(format!("{} is in the work tree, but not in {}", path.display(), self.name))
    }
}

/// Makes a place in `scratch` for a copy of the folder `top`. All that lies around that folder gets a
/// link around the copy, so that a path such as `../data` leads to the same file from both.
fn place_among_neighbours(top: &Path, scratch: &Path) -> Result<PathBuf> {
    let mut place = scratch.to_owned();
    for folder in Vec::from_iter(top.ancestors()).into_iter().rev() {
        let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else { continue };
        fs::create_dir(place.join(name))?;
        for neighbour in fs::read_dir(parent).into_iter().flatten().flatten() {
            // This fails for the folder itself, and on a system that does not let us make links.
            let _ = link(&neighbour.path(), &place.join(neighbour.file_name()));
        }
        place.push(name);
    }
    Ok(place)
}

/// The stretches of a text that could be a file's name.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
}

/// The absolute path, with the links of its folders followed. Its end need not exist any more.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.ancestors().find(|folder| folder.is_dir()).context("it has no folder")?;
    let rest = path.strip_prefix(folder)?;
    Ok(dunce::canonicalize(folder)?.components().chain(rest.components()).collect())
}
