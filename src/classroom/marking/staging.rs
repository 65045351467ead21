//! Puts a submission in a private folder, and finds its player there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::merging::{is_disk_full, merge};
use super::rivals::{different_player, doubt_about_latest, rivals, version_count};
use crate::classroom::intake::{Submission, Upload, UploadKind, team_in};
use crate::files::digest;
use crate::platform::Scratch;
use crate::program::discovery::{
    Allowance, PlayerSearch, USES_JUNIT, entries, files_in, is_archive, name_of, passed_over,
    stays_inside,
};
use crate::program::{Language, Source, split_arguments};
use crate::text::escape_controls;
use crate::text::group_by;

/// A private copy of a submission.
pub struct Staged {
    /// The player, or why there is none.
    pub source: Result<Source, String>,
    /// The player as the list of submissions has it: its path within the copy, and any arguments.
    pub player: Option<String>,
    /// The arguments that the list gives the player, in place of the rubric's.
    arguments: Option<Vec<String>>,
    /// Whether the list names another player than we would choose.
    pub is_named: bool,
    /// Whether the player was chosen only for want of a file that looks like one.
    pub is_guess: bool,
    /// Other files that look like a player, and are not part of this one.
    pub rivals: Vec<String>,
    /// The reason to doubt that we found the team's player, if there is one.
    pub doubt: Option<String>,
    /// Of the files, and of the player if it is named.
    pub digest: String,
    /// What the instructor should know of it.
    pub notes: Vec<String>,
    /// Where the copy is. It keeps its name, by which a Python package may import itself.
    pub folder: PathBuf,
    /// Holds the copy, and whatever the player writes.
    pub scratch: Scratch,
}

/// Stages each submission, and adds a note to those whose player files are another team's.
pub fn stage_all(submissions: &[Submission], search: PlayerSearch) -> Result<Vec<Staged>> {
    const NAMED: usize = 5;
    let mut staged: Vec<Staged> =
        submissions.par_iter().map(|one| Staged::of(one, search)).collect::<Result<_>>()?;
    let digests = staged.iter().map(|staged| staged.source.as_ref().ok()?.digest());
    let playing: Vec<_> = digests.enumerate().filter(|(_, digest)| digest.is_some()).collect();
    for alike in group_by(playing, |(_, digest)| digest.clone()) {
        let team = |index: usize| &*submissions[index].owner.team;
        let teams: IndexSet<&str> = alike.iter().map(|(index, _)| team(*index)).collect();
        for (index, _) in alike.into_iter().filter(|_| teams.len() > 1) {
            let others = teams.iter().copied().filter(|&other| other != team(index));
            let mut note = "the same player files as ".to_owned();
            note += &Vec::from_iter(others.take(NAMED)).join(", ");
            if teams.len() > NAMED + 1 {
                note += &format!(", and {} more", teams.len() - NAMED - 1);
            }
            staged[index].notes.insert(0, note);
        }
    }
    Ok(staged)
}

impl Staged {
    /// Copies `submission`, and runs nothing. An error is the machine's.
    fn of(submission: &Submission, search: PlayerSearch) -> Result<Self> {
        let scratch = Scratch::folder()?;
        let folder = scratch.path().join("submission").join(folder_name(&submission.uploads));
        fs::create_dir_all(&folder)?;
        let mut staged = Self {
            source: Err(String::new()),
            player: None,
            arguments: None,
            is_named: false,
            is_guess: false,
            rivals: Vec::new(),
            doubt: None,
            digest: String::new(),
            notes: Vec::new(),
            folder,
            scratch,
        };

        let mut source = match staged.copy_and_search(&submission.uploads, search) {
            Err(why) if is_disk_full(&why) => return Err(why),
            found => found,
        };
        staged.digest = contents_digest(source.as_ref().ok(), &staged.folder);
        staged.player = source.as_ref().ok().map(|source| staged.name_within(&source.files[0]));
        let named = submission.uploads.iter().rev().find_map(|upload| upload.player.as_ref());
        if let Some(named) = named.filter(|&named| staged.player.as_ref() != Some(named)) {
            source = staged.find_named(named).context("the list of submissions");
            staged.digest = digest([&staged.digest, named]);
            staged.player = Some(escape_controls(named));
            staged.is_named = true;
            staged.is_guess = false;
        } else if let Ok(source) = &source {
            staged.doubt =
                doubt_about_latest(&submission.uploads, &source.files, &staged.notes, search);
            staged.note_other_players(source, submission, search);
        }

        let unopened = files_in(&staged.folder).filter_map(|file| {
            // A project may well have a library or a notebook deep inside.
            let matters = source.is_err() || file.parent() == Some(&staged.folder);
            let advice = UploadKind::of(&file).advice().filter(|_| matters)?;
            Some(format!("{} {advice}", staged.name_within(&file)))
        });
        let unopened: Vec<String> = unopened.take(3).collect();
        staged.source = match source {
            Err(why) if unopened.is_empty() => {
                let passed_over = passed_over(&staged.folder).take(3);
                let lines =
                    passed_over.map(|(file, why)| format!("\n{}", staged.passing_over(&file, why)));
                Err(format!("{why:#}{}", String::from_iter(lines)))
            }
            Err(_) => Err(unopened.join("\n")),
            Ok(source) => {
                staged.notes.extend(unopened);
                Ok(source)
            }
        };
        Ok(staged)
    }

    /// Notes the file that trying a Nim homework has shown to hold the player.
    pub fn note_player(&mut self, file: &Path, search: PlayerSearch) {
        if !self.is_named {
            self.player = Some(self.name_within(file));
            let own = Source::file(file).map(|source| source.files).unwrap_or_default();
            self.doubt_if_different(&rivals(&own, &self.folder, search), &own, search);
        }
    }

    /// Doubts the player whose sources are `own`, if one of the rivals is another player.
    fn doubt_if_different(&mut self, rivals: &[PathBuf], own: &[PathBuf], search: PlayerSearch) {
        if let Some(rival) = different_player(rivals, own, &self.folder, search) {
            let (rival, player) = (self.name_within(rival), self.name_within(&own[0]));
            self.doubt.get_or_insert(format!("{player} was graded, but {rival} could be meant"));
        }
    }

    fn passing_over(&self, file: &Path, why: &str) -> String {
        format!("{} was passed over, since {why}", self.name_within(file))
    }

    /// The player's arguments: those that the list gives it, or else `usual`.
    pub fn arguments<'a>(&'a self, usual: &[&'a str]) -> Vec<&'a str> {
        match &self.arguments {
            Some(own) => own.iter().map(String::as_str).collect(),
            None => usual.to_vec(),
        }
    }

    /// Copies the uploads, and finds the player by the rules that `run` has.
    fn copy_and_search(&mut self, uploads: &[Upload], search: PlayerSearch) -> Result<Source> {
        let (file, can_play) = match uploads {
            [upload] if upload.is_alone() && upload.kind() != UploadKind::Bundle => {
                return self.copy_with_imports(upload);
            }
            // A lone source is the player, whatever the rubric calls that.
            [upload] if upload.kind() == UploadKind::Source => {
                let found = merge(uploads, &self.folder, PlayerSearch::ANY, &mut self.notes)?;
                let file = self.folder.join(upload.original_name().unwrap_or_default());
                (file, found.is_some_and(|found| found.can_play))
            }
            _ => match merge(uploads, &self.folder, search, &mut self.notes)? {
                Some(found) => (found.file, found.can_play),
                None if uploads.iter().all(|upload| upload.own_name().is_none() && upload.path.is_file()) => {
                    bail!("it is a text entry or a link, and no file")
                }
                None => bail!(
                    "there is no {}",
                    search.wanted.unwrap_or(
                        "file that is clearly the player: a .py, .js or .java file, or an executable"
                    )
                ),
            },
        };
        self.is_guess = !can_play;
        let source = Source::in_copy(&self.folder, &file)?;
        Ok(if search.wanted.is_some() { source } else { source.found_in(&self.folder) })
    }

    /// Copies a file that is graded by itself, with the sources beside it that it uses.
    fn copy_with_imports(&self, upload: &Upload) -> Result<Source> {
        let mut source = Source::file(&upload.path)?;
        // Compiling copies it, with all that it uses.
        if source.language().is_some_and(Language::is_java) {
            source.root = Some(self.folder.clone());
            return Ok(source);
        }
        let folder = upload.path.parent().unwrap_or(&upload.path);
        let mut allowance = Allowance::SUBMISSION;
        // A module above the player's folder has no place in the copy.
        for file in source.version_1_files().iter().chain(&source.files) {
            if let Some(name) = file.strip_prefix(folder).ok().filter(|name| stays_inside(name)) {
                allowance.copy_file(file, &self.folder, name)?;
            }
        }
        ensure!(upload.kind().advice().is_none(), "it cannot be opened");
        Source::in_copy(&self.folder, &self.folder.join(name_of(&upload.path)))
    }

    /// Finds the player that the list names. A bare file name is looked for in every folder.
    fn find_named(&mut self, named: &str) -> Result<Source> {
        if let Some(line) = named.strip_prefix("cmd:") {
            let mut source = Source::command(line)?;
            self.arguments = Some(Vec::new());
            source.files.clear();
            source.root = Some(self.folder.clone());
            return Ok(source);
        }
        let named = named.replace('\\', "/");
        let file_name = named.split(':').next().unwrap_or_default();
        let namesakes = files_in(&self.folder).filter(|file| file.ends_with(file_name));
        let shallowest = namesakes.min_by_key(|file| file.iter().count());
        let folder = match shallowest {
            Some(file) => {
                file.ancestors().nth(Path::new(file_name).iter().count()).map(Path::to_owned)
            }
            None => None,
        };
        let folder = folder.unwrap_or(self.folder.clone());
        let (name, arguments) = split_arguments(&folder, &named)
            .filter(|(name, _)| stays_inside(name.as_ref()))
            .with_context(|| format!("there is no {file_name} in the submission"))?;
        if name != named {
            self.arguments = Some(arguments.into_iter().map(String::from).collect());
        }
        let path = folder.join(name);
        if !path.is_dir() {
            return Source::in_copy(&self.folder, &path);
        }
        let found = PlayerSearch::ANY.under(&path)?;
        let file = found.with_context(|| format!("there is no player in {name}"))?.file;
        Ok(Source::in_copy(&self.folder, &file)?.found_in(&path))
    }

    /// Notes whatever suggests that the submission is not just this team's one player.
    fn note_other_players(
        &mut self,
        source: &Source,
        submission: &Submission,
        search: PlayerSearch,
    ) {
        let others = rivals(&source.files, &self.folder, search);
        self.rivals = others.iter().map(|file| self.name_within(file)).collect();

        let uploads = &submission.uploads;
        let versions = version_count(uploads, search);
        let player = self.player.clone().unwrap_or_default();
        if versions > 1 {
            self.notes
                .push(format!("{versions} of its uploads hold a player, and {player} was graded"));
        } else {
            self.doubt_if_different(&others, &source.files, search);
        }
        if let Some((file, why)) = passed_over(&self.folder).find(|(_, why)| *why == USES_JUNIT) {
            self.doubt = self.doubt.take().or(Some(self.passing_over(&file, why)));
        }

        if let ([upload], Ok([folder])) = (&uploads[..], entries(&self.folder).as_deref())
            && is_archive(&upload.path)
            && folder.is_dir()
            && let Some(team) = upload.stem().and_then(|stem| team_in(&stem))
            && team == submission.owner.team
        {
            let name = name_of(folder);
            if !team_in(&name).unwrap_or(name.clone()).eq_ignore_ascii_case(&team) {
                self.notes.push(format!("the zip is named differently from its folder, {name}"));
            }
        }
    }

    /// A file's path within the copy, with forward slashes, made safe to print.
    pub fn name_within(&self, file: &Path) -> String {
        let real = dunce::canonicalize(&self.folder).unwrap_or_default();
        match file.strip_prefix(&self.folder).or_else(|_| file.strip_prefix(&real)) {
            Ok(within) => {
                Vec::from_iter(within.iter().map(|part| name_of(part.as_ref()))).join("/")
            }
            Err(_) => name_of(file),
        }
    }
}

/// The name of the folder in which the player's author had these files, as far as it is known.
fn folder_name(uploads: &[Upload]) -> String {
    let name = match uploads {
        [file] if file.is_alone() && file.kind() != UploadKind::Bundle => {
            file.path.parent().map(name_of)
        }
        [bundle] if bundle.kind() == UploadKind::Bundle => bundle.stem(),
        _ => None,
    };
    let is_identifier = |name: &String| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    name.filter(is_identifier).unwrap_or("project".into())
}

/// A digest of any player, and of all that is staged with it, since it may read any of that.
pub fn contents_digest(player: Option<&Source>, stage: &Path) -> String {
    let files = files_in(stage).flat_map(|file| {
        let parts = file.strip_prefix(stage).unwrap_or(&file).iter();
        let name = parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
        [name, fs::read(&file).unwrap_or_default()]
    });
    digest(files.chain(player.and_then(Source::version_1_digest).map(String::into_bytes)))
}
