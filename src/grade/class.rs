//! Which submissions a path holds, and whose they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Submission;
use super::layout::{holders, is_course_download, is_one_project, is_output, player_directly_in};
use super::submission::could_play;
use super::uploads::Upload;
use crate::error::refuse;
use crate::grouping::group_by;
use crate::platform::Scratch;
use crate::program::discovery::{Allowance, Search, entries, is_zip, name_of};
use crate::program::{Runtime, Source};
use crate::text::{did_you_mean, first_few};

/// The submissions under one path, by team.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// A note on any files that are not graded.
    pub left_out: Option<String>,
    _unpacked: Option<Scratch>,
}

impl Class {
    /// `ours` are outputs, which are not graded even if they lie among the submissions.
    pub fn find(path: &Path, search: Search, ours: &[&PathBuf]) -> Result<Self> {
        let path = &canonical(path)?;
        let ours: Vec<PathBuf> = ours.iter().flat_map(|path| canonical(path)).collect();
        let class = if path.is_dir() && !is_one_project(path, search)? {
            Some(Self::in_folder(path, &ours)?)
        } else if is_zip(path) {
            Self::in_zip(path, search)?
        } else {
            None
        };
        class.map_or_else(|| Self::of_one(path, search), Ok)
    }

    /// Takes `path` for a single submission, whatever it holds.
    pub fn of_one(path: &Path, search: Search) -> Result<Self> {
        let path = &canonical(path)?;
        Ok(Self {
            submissions: vec![Submission::of(vec![Upload::of(path)], true)],
            left_out: if search.wanted.is_none() { unused_players(path) } else { None },
            _unpacked: None,
        })
    }

    /// Keeps the submissions of this team or student. It fails if there are none.
    pub fn only(&self, name: Option<&str>) -> Result<Vec<Submission>> {
        let mut chosen = self.submissions.clone();
        let Some(name) = name else { return Ok(chosen) };
        chosen.retain(|submission| submission.names().any(|own| own == name.to_lowercase()));
        if chosen.is_empty() {
            let names: Vec<String> = self.submissions.iter().flat_map(Submission::names).collect();
            let guess = did_you_mean(name, names.iter().map(String::as_str));
            refuse!("no team named '{name}', and no such student\n{guess}--list shows them all");
        }
        Ok(chosen)
    }

    /// `None` if the zip is one team's.
    fn in_zip(zip: &Path, search: Search) -> Result<Option<Self>> {
        let (unpacked, mut allowance) = (Scratch::folder()?, Allowance::CLASS);
        allowance.unzip(zip, unpacked.path()).with_context(|| zip.display().to_string())?;
        let mut folder = unpacked.path().to_owned();
        while let [only] = &entries(&folder)?[..]
            && only.is_dir()
            && !is_course_download(&folder)
        {
            folder = only.clone();
        }
        let has_teams = match &holders(&folder, search)?[..] {
            _ if is_course_download(&folder) => true,
            [] => false,
            // The zips beside it may be corrupt, or lack the player.
            [only] => {
                is_zip(only) && entries(&folder)?.iter().filter(|path| could_play(path)).count() > 1
            }
            _ => true,
        };
        if !has_teams || is_one_project(&folder, search)? {
            return Ok(None);
        }
        Ok(Some(Self { _unpacked: Some(unpacked), ..Self::in_folder(&folder, &[])? }))
    }

    fn in_folder(folder: &Path, ours: &[PathBuf]) -> Result<Self> {
        let mut paths = entries(folder)?;
        paths.retain(|path| !is_output(path, ours));
        // A student gets a row whatever they uploaded, so that nobody is missing.
        let (uploads, ignored): (Vec<_>, Vec<_>) = Upload::all(&paths)
            .into_iter()
            .partition(|upload| upload.student.is_some() || could_play(&upload.path));
        ensure!(!uploads.is_empty(), "there are no submissions in {}", folder.display());
        let owners = group_by(uploads, |upload| upload.student.clone().ok_or(upload.path.clone()));
        let submissions = owners.into_iter().map(|uploads| Submission::of(uploads, false));
        let mut teams = group_by(submissions, |submission| submission.team.to_lowercase());
        teams.iter_mut().filter(|team| team.len() > 1).for_each(|team| tell_apart(team));
        let mut submissions = teams.concat();
        submissions.sort_by_cached_key(|submission| submission.team.to_lowercase());
        Ok(Self { submissions, left_out: left_out_note(&ignored), _unpacked: None })
    }
}

/// Students who only share a name are no team.
fn tell_apart(team: &mut [Submission]) {
    let note = format!("one of {} submissions from this team", team.len());
    for submission in team {
        match &submission.student {
            Some(student) if student.name == submission.team => {
                submission.team = format!("{}_{}", student.name, student.id);
            }
            _ => submission.notes.push(note.clone()),
        }
    }
}

fn canonical(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).with_context(|| format!("cannot read {}", path.display()))
}

fn left_out_note(files: &[Upload]) -> Option<String> {
    const SHOWN: usize = 5;
    let names = first_few(files.iter().map(|file| name_of(&file.path)), SHOWN);
    (!files.is_empty()).then(|| format!("files that are no submission are left out:\n{names}"))
}

/// A class of loose files looks like one project when one of them has a usual name, like `bot.py`.
fn unused_players(folder: &Path) -> Option<String> {
    let search = Search { wanted: None };
    let player = player_directly_in(folder, search)?;
    let used = Source::file(&player).ok()?.files;
    let scripts =
        entries(folder).ok()?.into_iter().filter(|file| Runtime::of(file) != Some(Runtime::Java));
    let other = search.players(scripts, folder).into_iter().find(|file| !used.contains(file))?;
    let [player, other] = [player, other].map(|file| name_of(&file));
    Some(format!(
        "this is graded as one submission, whose player is {player}, and not {other}\n\
         if it is a class, move {player} into a folder of its own"
    ))
}
