//! From a PLAYER as typed to a strategy with a name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::error::refuse;
use crate::program::{Client, Environment, Program, Source, TimeLimits, Watch, player_in_folder};
use crate::results::PlayerId;
use crate::strategies::Roster;
use crate::strategy::Factory;
use crate::text::{did_you_mean, escape_controls};
use crate::{Error, ErrorKind, Game};

/// A strategy or a program that is ready to play `G`.
#[derive(Clone)]
pub struct Player<G: Game> {
    pub info: Arc<PlayerInfo>,
    pub factory: Factory<G>,
}

/// What is known of a player, whatever its game.
pub struct PlayerInfo {
    pub id: PlayerId,
    /// As typed, without its label.
    pub word: String,
    /// Unless it is a strategy in Rust.
    pub program: Option<Arc<Program>>,
    pub files: Vec<PathBuf>,
    /// The digest that version 1 would have stored for these files.
    pub version_1_digest: Option<String>,
    /// Whether it is a plugin's strategy, whose changes no digest shows.
    pub is_plugin: bool,
    watch: Watch,
}

impl PlayerInfo {
    fn new(label: &str, typed: &str, word: &str, source: Option<&Source>) -> Self {
        // A path keeps its folders, so that `alice/bot.py` is not `bob/bot.py` in any run.
        let label =
            if label.trim().is_empty() { word.strip_prefix("cmd:").unwrap_or(word) } else { label };
        let [label, typed, shown] = [label, typed, word].map(|text| escape_controls(text.trim()));
        Self {
            watch: source.map(Source::watch).unwrap_or_default(),
            id: PlayerId::new(&label, &typed, &shown, source.and_then(Source::digest).as_deref()),
            word: word.into(),
            program: None,
            files: source.map(|source| source.files.clone()).unwrap_or_default(),
            version_1_digest: source.and_then(Source::version_1_digest),
            is_plugin: false,
        }
    }

    /// Fails if one of its files has changed since the player was found.
    pub fn check_unedited(&self) -> Result<(), Error> {
        let Some(file) = self.watch.edited() else { return Ok(()) };
        let message = format!(
            "{} was edited during the run, and no result may mix two versions of {}\n\
             undo the edit to go on from here, or start afresh with the new version",
            file.display(),
            self.id.label
        );
        Err(Error::new(ErrorKind::PlayerEdited, message))
    }
}

impl<G: Game> Player<G> {
    /// Tries the whole word as a player, and then as `label=player`, split at each `=` in turn.
    pub fn find(roster: &Roster<G>, typed: &str, limits: TimeLimits) -> Result<Self> {
        Self::find_in(Path::new(""), roster, typed, limits)
    }

    /// Like [`find`](Self::find), where a path starts from `folder`.
    pub fn find_in(
        folder: &Path,
        roster: &Roster<G>,
        typed: &str,
        limits: TimeLimits,
    ) -> Result<Self> {
        let splits = typed.match_indices('=').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
        for (label, word) in [("", typed)].into_iter().chain(splits) {
            if let Some((entry, factory)) = roster.find(word) {
                let factory = factory.or_else(|why| cannot_play(word, why))?;
                let info = PlayerInfo {
                    is_plugin: entry.is_plugin,
                    ..PlayerInfo::new(label, typed, word, None)
                };
                return Ok(Self { info: Arc::new(info), factory });
            }
            if let Some(source) = source(folder, word)? {
                let info = PlayerInfo::new(label, typed, word, Some(&source));
                return Ok(Self::running(
                    source.prepare(G::NAME, limits, Environment::default(), None)?,
                    info,
                ));
            }
        }
        Err(not_found(folder, roster, typed.rsplit('=').next().unwrap_or(typed)))
    }

    /// A program that plays from a private copy of its files, which nobody else can edit.
    pub fn of_copy(label: &str, program: Arc<Program>) -> Self {
        Self::running(program, PlayerInfo::new(label, label, label, None))
    }

    fn running(program: Arc<Program>, info: PlayerInfo) -> Self {
        Self {
            factory: Client::factory(&program),
            info: Arc::new(PlayerInfo { program: Some(program), ..info }),
        }
    }

    /// Its name in the results.
    pub fn label(&self) -> &str {
        &self.info.id.label
    }
}

fn source(folder: &Path, word: &str) -> Result<Option<Source>> {
    let path = &folder.join(word);
    if let Some(line) = word.strip_prefix("cmd:") {
        Source::command(line).or_else(|why| cannot_play(word, why)).map(Some)
    } else if !word.is_empty() && path.exists() {
        Source::file(&if path.is_dir() { player_in_folder(path)? } else { path.into() }).map(Some)
    } else {
        Ok(None)
    }
}

fn cannot_play<T>(word: &str, why: impl std::fmt::Display) -> Result<T> {
    refuse!("cannot play '{word}': {why}")
}

fn not_found<G: Game>(folder: &Path, roster: &Roster<G>, word: &str) -> anyhow::Error {
    if word.contains(['/', '.']) && !word.contains(':') {
        let advice = if word.contains(' ') {
            format!("\nto run a command, write 'cmd:{word}'")
        } else {
            String::new()
        };
        return anyhow!("there is no file or folder '{}'{advice}", folder.join(word).display());
    }
    let file = ["py", "js", "java"]
        .iter()
        .map(|kind| format!("{word}.{kind}"))
        .find(|name| folder.join(name).is_file());
    let advice = match file {
        Some(file) => format!("did you mean the file '{file}'?"),
        None if ["python", "python3", "node", "java"].contains(&word) => {
            format!("leave '{word}' out: a program is started by its file's name")
        }
        None => did_you_mean(word, roster.names()) + "`gauntlet list` shows them all",
    };
    let message = format!("no strategy named '{word}' for {}\n{advice}", G::NAME);
    Error::new(ErrorKind::UnknownStrategy, message).into()
}
