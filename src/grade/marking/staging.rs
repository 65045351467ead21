//! Puts a submission in a private folder, and finds its player there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::merging::{is_disk_full, merge};
use crate::files::digest;
use crate::grade::intake::{Kind, Submission, Upload, holds_player, team_in};
use crate::grouping::group_by;
use crate::platform::Scratch;
use crate::program::discovery::{
    Allowance, PlayerSearch, entries, files_in, is_archive, name_of, stays_inside,
};
use crate::program::{Language, Source, split_arguments};
use crate::text::escape_controls;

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
    /// Why the player that was found may not be the one that its team meant, if it may not.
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
            staged.note_other_players(source, submission, search);
            staged.doubt = doubt_about(&staged, source, &submission.uploads, search);
        }

        let unopened = files_in(&staged.folder).filter_map(|file| {
            // A project may well have a library or a notebook deep inside.
            let matters = source.is_err() || file.parent() == Some(&staged.folder);
            let advice = Kind::of(&file).advice().filter(|_| matters)?;
            Some(format!("{} {advice}", staged.name_within(&file)))
        });
        let unopened: Vec<String> = unopened.take(3).collect();
        staged.source = match source {
            Err(why) if unopened.is_empty() => Err(format!("{why:#}")),
            Err(_) => Err(unopened.join("\n")),
            Ok(source) => {
                staged.notes.extend(unopened);
                Ok(source)
            }
        };
        Ok(staged)
    }

    /// Notes the file that trying a Nim homework has shown to hold the player.
    pub fn note_player(&mut self, file: &Path) {
        if !self.is_named {
            self.player = Some(self.name_within(file));
        }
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
            [upload] if upload.is_alone() && upload.kind() != Kind::Bundle => {
                return self.copy_with_imports(upload);
            }
            // A lone source is the player, whatever the rubric calls that.
            [upload] if upload.kind() == Kind::Source => {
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
        // A Java project has several classes that look like a player, so only a copy counts.
        let is_rival = |file: &PathBuf| {
            !source.files.contains(file)
                && (!is_java(file) || file.file_name() == source.files[0].file_name())
        };
        let players = search.players(files_in(&self.folder).filter(is_rival), &self.folder);
        self.rivals = players.iter().map(|file| self.name_within(file)).collect();

        let uploads = &submission.uploads;
        let versions = match &uploads[..] {
            [_] => 1,
            several => several.iter().filter(|upload| is_version(upload, search)).count(),
        };
        let player = self.player.as_deref().unwrap_or_default();
        if versions > 1 {
            self.notes
                .push(format!("{versions} of its uploads hold a player, and {player} was graded"));
        } else if !self.rivals.is_empty() {
            self.notes.push(format!("of {} players, {player} was graded", self.rivals.len() + 1));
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
    fn name_within(&self, file: &Path) -> String {
        let real = dunce::canonicalize(&self.folder).unwrap_or_default();
        match file.strip_prefix(&self.folder).or_else(|_| file.strip_prefix(&real)) {
            Ok(within) => {
                Vec::from_iter(within.iter().map(|part| name_of(part.as_ref()))).join("/")
            }
            Err(_) => name_of(file),
        }
    }
}

/// Why `source`, which was found in these uploads, may be the wrong player.
fn doubt_about(
    staged: &Staged,
    source: &Source,
    uploads: &[Upload],
    search: PlayerSearch,
) -> Option<String> {
    let player = staged.player.as_deref()?;
    if let [_] = uploads {
        // Two students' folders, or two versions, look alike but for their own names.
        let looks = |file: &str| {
            let path = Path::new(file);
            (name_of(path), path.iter().count(), path.iter().any(|part| part == "src"))
        };
        let content = |file: &str| fs::read(staged.folder.join(file)).ok();
        let is_as_likely =
            |rival: &&String| looks(rival) == looks(player) && content(rival) != content(player);
        let rival = staged.rivals.iter().find(is_as_likely)?;
        return Some(format!("{rival} is as likely to be its player as {player}"));
    }

    let could_hold_player = |upload: &&Upload| {
        upload.kind().advice().is_some()
            || upload.kind() == Kind::Bundle
            || is_version(upload, search)
    };
    let latest = uploads.iter().rfind(could_hold_player)?;
    let label = latest.label();
    let has_failed = staged.notes.iter().any(|note| note.starts_with(&format!("{label}: ")));
    if has_failed || latest.kind().advice().is_some() {
        return Some(format!("its latest upload, {label}, could not be opened"));
    }
    let is_used = |file: &PathBuf| Some(name_of(file)) == latest.original_name();
    let is_passed_over = latest.kind() == Kind::Source && !source.files.iter().any(is_used);
    is_passed_over.then(|| format!("its latest upload, {label}, may be a newer player"))
}

/// Whether an upload is a whole player. A Java player is usually several files that look the part.
fn is_version(upload: &Upload, search: PlayerSearch) -> bool {
    !is_java(&upload.path) && holds_player(&upload.path, search)
}

fn is_java(file: &Path) -> bool {
    Language::of(file).is_some_and(Language::is_java)
}

/// The name of the folder in which the player's author had these files, as far as it is known.
fn folder_name(uploads: &[Upload]) -> String {
    let name = match uploads {
        [file] if file.is_alone() && file.kind() != Kind::Bundle => file.path.parent().map(name_of),
        [bundle] if bundle.kind() == Kind::Bundle => bundle.stem(),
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
