//! A strategy or a program, with its name and its files.

use std::path::PathBuf;
use std::sync::Arc;

use crate::program::{Client, Program, Source, Watch};
use crate::results::PlayerId;
use crate::strategy::Factory;
use crate::text::escape_controls;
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
    pub files: Arc<PlayerFiles>,
    /// Whether it is a plugin's strategy, whose changes no digest shows.
    pub is_plugin: bool,
}

/// A program's files, as they were when it was found. By default there are none.
#[derive(Default)]
pub struct PlayerFiles {
    pub paths: Vec<PathBuf>,
    digest: Option<String>,
    /// The digest that version 1 would have stored for them.
    pub version_1_digest: Option<String>,
    watch: Watch,
}

impl PlayerFiles {
    /// Starts to watch them.
    pub(super) fn of(source: &Source) -> Self {
        Self {
            watch: source.watch(),
            paths: source
                .files
                .iter()
                .chain(source.zip.iter().map(|(zip, _)| zip))
                .cloned()
                .collect(),
            digest: source.digest(),
            version_1_digest: source.version_1_digest(),
        }
    }
}

impl PlayerInfo {
    /// For the PLAYER `typed`, which is `word` after any `label`.
    pub(super) fn new(label: &str, typed: &str, word: &str, files: Arc<PlayerFiles>) -> Self {
        // A path keeps its folders, so that `alice/bot.py` is not `bob/bot.py` in any run.
        let label =
            if label.trim().is_empty() { word.strip_prefix("cmd:").unwrap_or(word) } else { label };
        let [label, typed, shown] = [label, typed, word].map(|text| escape_controls(text.trim()));
        let id = PlayerId::new(&label, &typed, &shown, files.digest.as_deref());
        Self { id, word: word.into(), program: None, files, is_plugin: false }
    }

    /// Says how it is being called, if it is a Nim class that has been.
    pub fn binding(&self) -> Option<String> {
        Some(format!("{} plays through {}", self.id.label, self.program.as_ref()?.binding()?))
    }

    /// Fails if one of its files has changed since the player was found.
    pub fn check_unedited(&self) -> Result<(), Error> {
        let Some(file) = self.files.watch.edited() else { return Ok(()) };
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
    /// A program that plays from a private copy of its files, which nobody else can edit.
    pub fn of_submission(
        team: &str,
        file: &str,
        program: Arc<Program>,
        digest: Option<String>,
    ) -> Self {
        let files = Arc::new(PlayerFiles { digest, ..PlayerFiles::default() });
        Self::running(program, PlayerInfo::new(team, &format!("{team}={file}"), file, files))
    }

    pub(super) fn running(program: Arc<Program>, info: PlayerInfo) -> Self {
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
