//! Which submissions a path holds, and whose they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::archive::{Allowance, is_zip, names_in};
use super::listing::{entries, files_in, name_of};
use super::staging::player_directly_in;
use super::teams::Team;
use crate::platform::scratch;
use crate::program::{Runtime, Source};
use crate::report::group_by;

/// One team's folder, zip or file.
#[derive(Clone)]
pub struct Submission {
    pub team: String,
    pub path: PathBuf,
    /// Whether it is all that was asked for, and so the files beside it are its own.
    pub is_alone: bool,
    pub notes: Vec<String>,
}

impl Submission {
    /// The name of its file or folder.
    pub fn file_name(&self) -> String {
        name_of(&self.path)
    }

    fn at(path: &Path, is_alone: bool) -> Self {
        // Some course sites put each zip in a folder that is named after a student.
        let team = match entries(path).as_deref() {
            Ok([zip]) if is_zip(zip) && name_of(zip).to_lowercase().contains("project") => {
                Team::of(zip)
            }
            _ => Team::of(path),
        };
        let notes = if team.is_late { vec!["late".into()] } else { Vec::new() };
        Self { team: team.name, path: path.into(), is_alone, notes }
    }
}

/// The submissions under one path, by team.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// A note on any files that are not graded.
    pub left_out: Option<String>,
    _unpacked: Option<TempDir>,
}

impl Class {
    /// `player` is the name of the file to look for, if the rubric has one. `ours` are not graded.
    pub fn find(path: &Path, player: Option<&str>, ours: &[PathBuf]) -> Result<Self> {
        let path =
            &path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let class = if path.is_dir() && !is_one_project(path, player, &holders(path, player)?)? {
            Some(Self::in_folder(path, ours)?)
        } else if is_zip(path) {
            Self::in_zip(path, player, ours)?
        } else {
            None
        };
        Ok(class.unwrap_or_else(|| Self {
            submissions: vec![Submission::at(path, true)],
            left_out: if player.is_none() { unused_programs(path) } else { None },
            _unpacked: None,
        }))
    }

    /// `None` if the zip is one team's.
    fn in_zip(zip: &Path, player: Option<&str>, ours: &[PathBuf]) -> Result<Option<Self>> {
        let (unpacked, mut allowance) = (scratch::folder()?, Allowance::CLASS);
        allowance.unzip(zip, unpacked.path()).with_context(|| zip.display().to_string())?;
        let mut folder = unpacked.path().to_owned();
        while let [only] = &entries(&folder)?[..]
            && only.is_dir()
        {
            folder = only.clone();
        }
        let holders = holders(&folder, player)?;
        let has_teams = match &holders[..] {
            [] => false,
            // The zips beside it may be corrupt, or lack the player.
            [only] => is_zip(only) && entries(&folder)?.len() > 1,
            _ => true,
        };
        if is_one_project(&folder, player, &holders)? || !has_teams {
            return Ok(None);
        }
        Ok(Some(Self { _unpacked: Some(unpacked), ..Self::in_folder(&folder, ours)? }))
    }

    fn in_folder(folder: &Path, ours: &[PathBuf]) -> Result<Self> {
        let entries = entries(folder)?.into_iter().filter(|path| !is_output(path, ours));
        let (paths, ignored): (Vec<_>, Vec<_>) = entries.partition(|path| is_submission(path));
        ensure!(!paths.is_empty(), "there are no submissions in {}", folder.display());
        let submissions = paths.iter().map(|path| Submission::at(path, false));
        let mut teams = group_by(submissions, |submission| submission.team.to_lowercase());
        teams.sort_by_key(|team| team[0].team.to_lowercase());
        for team in teams.iter_mut().filter(|team| team.len() > 1) {
            let note = format!("one of {} submissions from this team", team.len());
            team.iter_mut().for_each(|submission| submission.notes.push(note.clone()));
        }
        Ok(Self {
            submissions: teams.concat(),
            left_out: ignored.first().map(|file| {
                format!("files that are no submission are left out, such as {}", name_of(file))
            }),
            _unpacked: None,
        })
    }
}

/// An archive that cannot be read counts too, so that its team gets a row with the reason.
fn is_submission(path: &Path) -> bool {
    const ARCHIVES: [&str; 7] = ["zip", "rar", "7z", "tar", "gz", "tgz", "jar"];
    let extension = path.extension().unwrap_or_default();
    let is_archive = ARCHIVES.iter().any(|known| extension.eq_ignore_ascii_case(known));
    path.is_dir() || is_archive || Runtime::of(path).is_some()
}

/// Whether `path` is one of `ours`, or a folder that holds one and no program.
fn is_output(path: &Path, ours: &[PathBuf]) -> bool {
    let holds_program = || files_in(path).any(|file| Runtime::of(&file).is_some());
    ours.iter().any(|own| own == path || own.parent() == Some(path) && !holds_program())
}

/// Whether the player lies directly in `folder`, or in its `src`.
fn is_one_project(folder: &Path, player: Option<&str>, holders: &[PathBuf]) -> Result<bool> {
    let Some(file) = player_directly_in(folder, player) else {
        return Ok(matches!(holders, [only] if only.ends_with("src")));
    };
    let others: Vec<_> = holders.iter().filter(|holder| Runtime::of(holder).is_none()).collect();
    // One other may be a backup, or a library.
    if let [one, other, ..] = others[..] {
        let [file, one, other] = [&file, one, other].map(|path| name_of(path));
        bail!(
            "is this one submission or a class? {file} lies beside {one} and {other}\n\
             name that file to grade it alone, or move it into a folder to grade the class"
        );
    }
    Ok(true)
}

/// A class of loose files looks like one project when one of them has a usual name, like `bot.py`.
fn unused_programs(folder: &Path) -> Option<String> {
    let player = player_directly_in(folder, None)?;
    let used = Source::file(&player).ok()?.files;
    let is_unused = |file: &PathBuf| Runtime::of(file).is_some() && !used.contains(file);
    let other = entries(folder).ok()?.into_iter().find(is_unused)?;
    let [player, other] = [player, other].map(|file| name_of(&file));
    Some(format!(
        "this is graded as one submission, whose player is {player}, and not {other}\n\
         if it is a class, move {player} into a folder of its own"
    ))
}

/// The entries of `folder` that are, or hold, what could be a player.
fn holders(folder: &Path, player: Option<&str>) -> Result<Vec<PathBuf>> {
    let is_player = |file: &Path| {
        player.map_or(Runtime::of(file).is_some(), |name| name_of(file).eq_ignore_ascii_case(name))
    };
    let holds_player = |file: PathBuf| {
        is_player(&file) || is_zip(&file) && names_in(&file).iter().any(|name| is_player(name))
    };
    let is_holder = |entry: &PathBuf| match entry.is_dir() {
        true => files_in(entry).any(holds_player),
        false => Runtime::of(entry).is_some() || holds_player(entry.clone()),
    };
    Ok(entries(folder)?.into_iter().filter(is_holder).collect())
}
