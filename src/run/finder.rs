//! From a PLAYER as typed to a player.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::player::{Player, PlayerFiles, PlayerInfo};
use crate::error::refuse;
use crate::platform::shell;
use crate::program::{Client, Environment, Program, Source, TimeLimits};
use crate::strategies::Roster;
use crate::text::did_you_mean;
use crate::{Error, ErrorKind, Game};

/// A program without arguments, and its files.
type Prepared = (Arc<Program>, Arc<PlayerFiles>);

/// Finds players, and prepares each program once, whatever arguments it is given.
#[derive(Default)]
pub struct Finder {
    /// Where paths start.
    folder: PathBuf,
    limits: TimeLimits,
    /// By game, and path or command.
    programs: HashMap<(&'static str, String), Prepared>,
    /// Programs that were prepared elsewhere, by label.
    remembered: HashMap<String, Arc<PlayerInfo>>,
}

impl Finder {
    /// For programs that play under these limits.
    pub fn new(limits: TimeLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Has paths start from `folder`.
    pub fn within(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Has a program found by its label from now on, and returns that.
    pub fn remember<G: Game>(&mut self, player: Player<G>) -> String {
        let label = player.label().to_owned();
        self.remembered.insert(label.clone(), player.info);
        label
    }

    /// Tries the whole word as a player, and then as `label=player`, split at each `=` in turn.
    pub fn find<G: Game>(&mut self, roster: &Roster<G>, typed: &str) -> Result<Player<G>> {
        if let Some(info) = self.remembered.get(typed)
            && let Some(program) = &info.program
        {
            return Ok(Player { factory: Client::factory(program), info: info.clone() });
        }
        let splits = typed.match_indices('=').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
        for (label, word) in [("", typed)].into_iter().chain(splits) {
            if let Some((entry, factory)) = roster.find(word) {
                let factory = factory.or_else(|why| cannot_play(word, why))?;
                let info = PlayerInfo {
                    is_plugin: entry.is_plugin,
                    ..PlayerInfo::new(label, typed, word, Arc::default())
                };
                return Ok(Player { info: Arc::new(info), factory });
            }
            if let Some((name, arguments)) = self.split_arguments(word) {
                let (program, files) = self.prepare(G::NAME, name)?;
                return Ok(Player::running(
                    program.with_arguments(&arguments),
                    PlayerInfo::new(label, typed, word, files),
                ));
            }
        }
        Err(self.not_found(roster, typed.rsplit('=').next().unwrap_or(typed)))
    }

    /// The program that `word` names, and its arguments. The whole word is tried as a path first.
    fn split_arguments<'a>(&self, word: &'a str) -> Option<(&'a str, Vec<&'a str>)> {
        let exists = |path: &str| !path.is_empty() && self.folder.join(path).exists();
        if word.starts_with("cmd:") || exists(word) {
            return Some((word, Vec::new()));
        }
        let at = word.rmatch_indices(':').map(|(at, _)| at).find(|&at| exists(&word[..at]))?;
        Some((&word[..at], word[at + 1..].split_terminator(',').collect()))
    }

    fn prepare(&mut self, game: &'static str, name: &str) -> Result<Prepared> {
        let key = (game, name.to_owned());
        if let Some(known) = self.programs.get(&key) {
            return Ok(known.clone());
        }
        let path = &self.folder.join(name);
        let source = match name.strip_prefix("cmd:") {
            Some(line) => Source::command(line).or_else(|why| cannot_play(name, why))?,
            None => Source::find(path)?,
        };
        let files = Arc::new(PlayerFiles::of(&source));
        let program = source.prepare(game, self.limits, Environment::default(), None)?;
        Ok(self.programs.entry(key).or_insert((program, files)).clone())
    }

    fn not_found<G: Game>(&self, roster: &Roster<G>, word: &str) -> anyhow::Error {
        let advice = self.advice_on_spaces(roster, word);
        // The colon of a drive is followed by a separator, and that of arguments seldom is.
        let colon =
            word.match_indices(':').find(|(at, _)| !word[at + 1..].starts_with(is_separator));
        let path = colon.map_or(word, |(at, _)| &word[..at]);
        if path.contains(is_separator) || path.contains('.') {
            let advice = advice.map(|advice| format!("\n{advice}")).unwrap_or_default();
            return anyhow!(
                "there is no file or folder '{}'{advice}",
                self.folder.join(path).display()
            );
        }
        let mut files = ["py", "js", "java", "exe"].iter().map(|kind| format!("{path}.{kind}"));
        let advice =
            advice.unwrap_or_else(|| match files.find(|name| self.folder.join(name).is_file()) {
                Some(file) => format!("did you mean the file '{file}'?"),
                None if ["py", "python", "python3", "node", "java"].contains(&word) => {
                    format!("leave '{word}' out: a program is started by its file's name")
                }
                None => did_you_mean(word, roster.names()) + "`gauntlet list` shows them all",
            });
        Error::new(
            ErrorKind::UnknownStrategy,
            format!("no strategy named '{word}' for {}\n{advice}", G::NAME),
        )
        .into()
    }

    /// What a word with spaces was probably meant to be.
    fn advice_on_spaces<G: Game>(&self, roster: &Roster<G>, word: &str) -> Option<String> {
        let (first, rest) = word.split_once(' ')?;
        Some(if self.folder.join(first).exists() || roster.find(first).is_some() {
            let arguments = rest.split_whitespace().collect::<Vec<_>>().join(",");
            format!("to pass arguments, write {}", shell::join(&[format!("{first}:{arguments}")]))
        } else {
            which::which(first).ok()?;
            format!("to run a command, write {}", shell::join(&[format!("cmd:{word}")]))
        })
    }
}

fn cannot_play<T>(word: &str, why: impl std::fmt::Display) -> Result<T> {
    refuse!("cannot play '{word}': {why}")
}
