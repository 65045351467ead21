//! Turns a PLAYER argument, as the user typed it, into a player.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::player::{Player, PlayerFiles, PlayerInfo};
use crate::error::refuse;
use crate::files::Notify;
use crate::platform::shell;
use crate::program::{
    Environment, LANGUAGES, Pipeline, Program, Source, TimeLimits, split_arguments, split_revision,
    without_arguments,
};
use crate::strategies::Roster;
use crate::text::did_you_mean;
use crate::text::terms::LIST_SHOWS_ALL;
use crate::{Error, ErrorKind, Game};

/// A program without arguments, with its source and its files.
type Prepared = (Arc<Program>, Arc<Source>, Arc<PlayerFiles>);

/// Finds players, and prepares each program once, whatever arguments it is given.
#[derive(Default)]
pub struct Finder {
    /// The folder that relative paths start from.
    folder: PathBuf,
    limits: TimeLimits,
    environment: Environment,
    /// The programs prepared so far, by the game's name, the path or command, and any revision.
    programs: HashMap<(&'static str, String, Option<String>), Prepared>,
    /// Programs that were prepared elsewhere, by label.
    remembered: HashMap<String, Arc<PlayerInfo>>,
    notify: Option<Notify>,
    /// The notes that the user has had already.
    told: HashSet<String>,
}

impl Finder {
    /// A finder whose programs play under these time limits.
    pub fn new(limits: TimeLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Makes relative paths start from `folder`.
    pub fn within(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Sets the function that is told when a player may not be what the user expects.
    pub fn notifying(self, notify: Notify) -> Self {
        Self { notify: Some(notify), ..self }
    }

    /// Makes its programs keep what they print for each move.
    pub fn showing_printing(self) -> Self {
        Self { environment: Environment::showing_printing(), ..self }
    }

    /// Lets its Python functions pass their breakpoints.
    pub fn passing_breakpoints(self) -> Self {
        Self { environment: self.environment.clone().passing_breakpoints(), ..self }
    }

    /// Stores a prepared program, so that [`find`](Self::find) knows it by its label. Returns the
    /// label.
    pub fn remember<G: Game>(&mut self, player: Player<G>) -> String {
        let label = player.label().to_owned();
        self.remembered.insert(label.clone(), player.info);
        label
    }

    /// Finds the strategy or the program that `typed` names.
    ///
    /// A path or a command may contain `=`. The whole word is therefore tried as a player first,
    /// and then as `label=player`, split at each `=` in turn.
    pub fn find<G: Game>(&mut self, roster: &Roster<G>, typed: &str) -> Result<Player<G>> {
        if let Some(info) = self.remembered.get(typed)
            && let Some(program) = &info.program
        {
            return Ok(Player {
                factory: Pipeline::factory(program),
                timed_factory: None,
                info: info.clone(),
            });
        }

        let splits = typed.match_indices('=').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
        let mut revision_error = None;
        for (label, word) in [("", typed)].into_iter().chain(splits) {
            if let Some((entry, factory)) = roster.find(word) {
                self.note_ambiguity(word);
                let factory = factory.or_else(|why| cannot_play(word, why))?;
                let info = PlayerInfo {
                    is_plugin: entry.is_plugin,
                    is_slow: entry.is_slow,
                    ..PlayerInfo::new(label, typed, word, Arc::default())
                };
                return Ok(Player { info: Arc::new(info), factory, timed_factory: None });
            }
            if let Some((name, arguments)) = split_arguments(&self.folder, word) {
                return self.program([label, typed, word], name, None, &arguments);
            }
            if let Some((path, revision, arguments)) = split_revision(&self.folder, word) {
                if self.folder.join(path).exists() {
                    return self.program([label, typed, word], path, Some(revision), &arguments);
                } else if !path.contains('=')
                    && !revision.contains('=')
                    && roster.find(path).is_none()
                {
                    // The path may be gone from the work tree. If the revision lacks it too, the
                    // text may still be a label, as in `new@v2:0.5=bot.py:0.5`.
                    match self.program([label, typed, word], path, Some(revision), &arguments) {
                        Ok(player) => return Ok(player),
                        Err(error) => revision_error = revision_error.or(Some(error)),
                    }
                }
            }
        }
        let last_word = typed.rsplit('=').next().unwrap_or(typed);
        Err(revision_error.unwrap_or_else(|| self.not_found(roster, last_word)))
    }

    /// The player that runs the program `name`, in a revision or else in the work tree.
    fn program<G: Game>(
        &mut self,
        [label, typed, word]: [&str; 3],
        name: &str,
        revision: Option<&str>,
        arguments: &[&str],
    ) -> Result<Player<G>> {
        let (program, source, mut files) = self.prepare(G::NAME, name, revision)?;
        if let Some(revision) = &source.revision
            && let Some(lack) = revision.missing_file_in_sources(&source.files, arguments)
        {
            self.tell_once(format!(
                "{lack}\n{name} names that file, and has to play without it there"
            ));
        }
        let program = program.with_arguments(arguments);
        if let Some(bound) = source.as_bound(&program) {
            files = Arc::new(PlayerFiles::of(&Arc::new(bound)));
        }
        Ok(Player::running(program, PlayerInfo::new(label, typed, word, files)))
    }

    fn tell_once(&mut self, note: String) {
        if let Some(notify) = self.notify
            && !self.told.contains(&note)
        {
            notify(&note);
            self.told.insert(note);
        }
    }

    /// Tells the user if a strategy's name is also that of a file or folder.
    fn note_ambiguity(&mut self, word: &str) {
        let name = word.split(':').next().unwrap_or(word);
        let path = self.folder.join(name);
        if path.exists() {
            let kind = if path.is_dir() { "folder" } else { "file" };
            self.tell_once(format!(
                "{name} means the strategy in `gauntlet list`, and not the {kind} of that name\n\
                 to play the {kind}, write ./{name}"
            ));
        }
    }

    /// Prepares the program at a path or in a `cmd:` line, unless it was prepared before.
    fn prepare(
        &mut self,
        game: &'static str,
        name: &str,
        revision: Option<&str>,
    ) -> Result<Prepared> {
        let key = (game, name.to_owned(), revision.map(String::from));
        if let Some(known) = self.programs.get(&key) {
            return Ok(known.clone());
        }
        let path = &self.folder.join(name);
        let source = match (name.strip_prefix("cmd:"), revision) {
            (Some(line), _) => Source::command(line).or_else(|why| cannot_play(name, why))?,
            (None, None) => Source::find(path)?,
            (None, Some(revision)) => Source::at_revision(path, revision)
                .or_else(|why| cannot_play(&format!("{name}@{revision}"), format!("{why:#}")))?,
        };
        let source = Arc::new(source);
        let files = Arc::new(PlayerFiles::of(&source));
        let program = source.prepare(game, self.limits, self.environment.clone(), None)?;
        Ok(self.programs.entry(key).or_insert((program, source, files)).clone())
    }

    /// The error for a word that names no player, with a guess at what was meant.
    fn not_found<G: Game>(&self, roster: &Roster<G>, word: &str) -> anyhow::Error {
        if let Some((name, ..)) = split_revision(&self.folder, word)
            && roster.find(name).is_some()
        {
            let message =
                format!("{name} is compiled in, and only a file or a folder has revisions");
            return Error::new(ErrorKind::UnknownStrategy, message).into();
        }
        let advice = self.advice_on_spaces(roster, word);
        let path = without_arguments(word);
        let looks_like_path = path.contains(is_separator) || path.contains('.');
        if looks_like_path {
            let advice = advice.map(|advice| format!("\n{advice}")).unwrap_or_default();
            return anyhow!(
                "there is no file or folder '{}'{advice}",
                self.folder.join(path).display()
            );
        }

        let advice = advice.unwrap_or_else(|| self.advice_on_name(roster, word));
        let message = format!("no strategy named '{word}' for {}\n{advice}", G::NAME);
        Error::new(ErrorKind::UnknownStrategy, message).into()
    }

    /// Guesses what an unknown name was meant to be: a file whose extension was left out, an
    /// interpreter put before the file, or a misspelt strategy.
    fn advice_on_name<G: Game>(&self, roster: &Roster<G>, word: &str) -> String {
        let stem = without_arguments(word);
        let extensions = LANGUAGES.iter().map(|language| language.extensions[0]).chain(["exe"]);
        for extension in extensions {
            let file = format!("{stem}.{extension}");
            if self.folder.join(&file).is_file() {
                return format!("did you mean the file '{file}'?");
            }
        }
        if is_language_or_tool(word) {
            return format!("leave '{word}' out: a program is started by its file's name");
        }
        did_you_mean(word, roster.names()) + LIST_SHOWS_ALL.name()
    }

    /// Guesses what a word with spaces was meant to be: a player with arguments, or a command.
    fn advice_on_spaces<G: Game>(&self, roster: &Roster<G>, word: &str) -> Option<String> {
        let (first, rest) = word.split_once(' ')?;
        if self.folder.join(first).exists() || roster.find(first).is_some() {
            let arguments = rest.split_whitespace().collect::<Vec<_>>().join(",");
            let player = shell::join(&[format!("{first}:{arguments}")]);
            Some(format!("to pass arguments, write {player}"))
        } else if which::which(first).is_ok() {
            let player = shell::join(&[format!("cmd:{word}")]);
            Some(format!("to run a command, write {player}"))
        } else {
            None
        }
    }
}

fn cannot_play<T>(word: &str, why: impl std::fmt::Display) -> Result<T> {
    refuse!("cannot play '{word}': {why}")
}

fn is_language_or_tool(word: &str) -> bool {
    LANGUAGES
        .iter()
        .any(|language| language.names.contains(&word) || language.tools.contains(&word))
}
