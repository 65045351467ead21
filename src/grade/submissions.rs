//! Which submissions a path holds, and whose they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::layout::{
    holders, is_holder, is_one_project, is_output, player_directly_in, submissions_among,
};
use super::teams::Team;
use crate::grouping::group_by;
use crate::platform::Scratch;
use crate::program::discovery::{Allowance, entries, is_zip, name_of};
use crate::program::{Runtime, Source};
use crate::text::first_few;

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
            Ok([zip]) if is_zip(zip) && names_a_team(zip) => Team::of(zip),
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
    _unpacked: Option<Scratch>,
}

impl Class {
    /// `player` is the name of the file to look for, if the rubric has one. `ours` are not graded.
    pub fn find(path: &Path, player: Option<&str>, ours: &[PathBuf]) -> Result<Self> {
        let path = &canonical(path)?;
        let class = if path.is_dir() && !is_one_project(path, player, &holders(path, player)?)? {
            Some(Self::in_folder(path, ours)?)
        } else if is_zip(path) {
            Self::in_zip(path, player, ours)?
        } else {
            None
        };
        class.map_or_else(|| Self::of_one(path, player), Ok)
    }

    /// Takes `path` for a single submission, whatever it holds.
    pub fn of_one(path: &Path, player: Option<&str>) -> Result<Self> {
        let path = &canonical(path)?;
        Ok(Self {
            submissions: vec![Submission::at(path, true)],
            left_out: if player.is_none() { unused_programs(path) } else { None },
            _unpacked: None,
        })
    }

    /// Whether more than one of the submissions has what could be a player.
    pub fn has_several_players(&self, player: Option<&str>) -> bool {
        self.submissions.iter().filter(|submission| is_holder(&submission.path, player)).count() > 1
    }

    /// `None` if the zip is one team's.
    fn in_zip(zip: &Path, player: Option<&str>, ours: &[PathBuf]) -> Result<Option<Self>> {
        let (unpacked, mut allowance) = (Scratch::folder()?, Allowance::CLASS);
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
        let [paths, ignored] = submissions_among(entries.collect());
        ensure!(!paths.is_empty(), "there are no submissions in {}", folder.display());
        let submissions = paths.iter().map(|path| Submission::at(path, false));
        let mut teams = group_by(submissions, |submission| submission.team.to_lowercase());
        teams.sort_by_key(|team| team[0].team.to_lowercase());
        for team in teams.iter_mut().filter(|team| team.len() > 1) {
            let note = format!("one of {} submissions from this team", team.len());
            team.iter_mut().for_each(|submission| submission.notes.push(note.clone()));
        }
        Ok(Self { submissions: teams.concat(), left_out: left_out_note(&ignored), _unpacked: None })
    }
}

fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

/// Whether a zip is called `owlsProject1.zip`, and not just `Project1.zip`.
fn names_a_team(zip: &Path) -> bool {
    let stem = name_of(&zip.with_extension(""));
    stem.to_lowercase().contains("project") && Team::of(zip).name != stem
}

fn left_out_note(files: &[PathBuf]) -> Option<String> {
    const SHOWN: usize = 5;
    let names = first_few(files.iter().map(|file| name_of(file)), SHOWN);
    (!files.is_empty()).then(|| format!("files that are no submission are left out:\n{names}"))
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
