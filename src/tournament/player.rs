//! A strategy or a program, with its name and its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::program::{Pipeline, Program, Source, Watch};
use crate::results::PlayerId;
use crate::strategies::Factory;
use crate::text::escape_controls;
use crate::{Error, ErrorKind, Game};

/// A strategy or a program that is ready to play `G`.
#[derive(Clone)]
pub struct Player<G: Game> {
    pub info: Arc<PlayerInfo>,
    pub factory: Factory<G>,
    /// The factory for the counted games, if their moves are timed.
    pub(super) timed_factory: Option<Factory<G>>,
}

/// The facts about a player that do not depend on the type of its game.
pub struct PlayerInfo {
    pub id: PlayerId,
    /// The player as typed, without its label.
    pub word: String,
    /// The program, or `None` for a strategy in Rust.
    pub program: Option<Arc<Program>>,
    pub files: Arc<PlayerFiles>,
    /// Whether it is a plugin's strategy. Such a strategy has a fingerprint, but no digest.
    pub is_plugin: bool,
    /// Whether it is a program or a slow strategy, for which fewer games save time.
    pub is_slow: bool,
}

/// A program's files, as they were when it was found. By default there are none.
#[derive(Default)]
pub struct PlayerFiles {
    pub paths: Vec<PathBuf>,
    digest: Option<String>,
    source: Option<Arc<Source>>,
    watch: Watch,
}

impl PlayerFiles {
    /// Lists and hashes the files of `source`, and starts to watch them for edits.
    pub(super) fn of(source: &Arc<Source>) -> Self {
        Self {
            watch: source.watch(),
            paths: source
                .files
                .iter()
                .chain(source.archive.iter().map(|(archive, _)| archive))
                .cloned()
                .collect(),
            digest: source.digest(),
            source: Some(Arc::clone(source)),
        }
    }

    /// The digest that version 1 would have stored for these files.
    pub fn version_1_digest(&self) -> Option<String> {
        self.source.as_ref()?.version_1_digest()
    }
}

impl PlayerInfo {
    /// Describes the PLAYER argument `typed`, which has been split into `label` and `word`. If the
    /// label is blank, the word serves as the label.
    pub(super) fn new(label: &str, typed: &str, word: &str, files: Arc<PlayerFiles>) -> Self {
        // A path keeps its folders, so that `alice/bot.py` is not `bob/bot.py` in any run.
        let label =
            if label.trim().is_empty() { word.strip_prefix("cmd:").unwrap_or(word) } else { label };
        let [label, typed, shown] = [label, typed, word].map(|text| escape_controls(text.trim()));
        let id = PlayerId::new(&label, &typed, &shown, files.digest.as_deref());
        Self { id, word: word.into(), program: None, files, is_plugin: false, is_slow: false }
    }

    /// Whether it is one of our own strategies, and not a user's.
    pub fn is_built_in(&self) -> bool {
        self.program.is_none() && !self.is_plugin
    }

    /// Whether it plays from a commit. Its examination then shows if it reaches into the work tree.
    pub fn has_revision(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.revision.is_some())
    }

    /// Whether it is a function that gets a fresh start for each game.
    pub fn is_restarted(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.is_restarted())
    }

    /// Its sources, and the data files that are known without running it.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let named =
            self.program.iter().flat_map(|program| [program.argument_files(), program.jars()]);
        self.files.paths.iter().cloned().chain(named.flatten()).collect()
    }

    /// A file that both players import, though their main files differ.
    pub fn import_shared_with(&self, other: &Self) -> Option<&Path> {
        let is_same =
            |one: &Path, other: &Path| same_file::is_same_file(one, other).unwrap_or(false);
        let (main, imports) = self.files.paths.split_first()?;
        let (other_main, other_imports) = other.files.paths.split_first()?;
        let is_shared = |file: &&PathBuf| other_imports.iter().any(|other| is_same(file, other));
        imports.iter().find(is_shared).filter(|_| !is_same(main, other_main)).map(PathBuf::as_path)
    }

    /// For a Java class that plays Nim, a sentence that says which of its methods is called, and why.
    pub fn binding(&self) -> Option<String> {
        let binding = self.program.as_ref()?.binding()?;
        let mut text = format!("{} plays through {}", self.id.label, binding.description);
        if let Some(doubt) = binding.evidence.doubt() {
            text += &format!(
                "\nthat is a guess: {doubt}\n\
                 to choose another, name a file, a class or a mode, as in Computer.java:2"
            );
        }
        Some(text)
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
    /// The player for a class's submission. It plays from a private copy of its files, so they are
    /// not watched for edits.
    pub fn of_submission(
        team: &str,
        file: &str,
        program: Arc<Program>,
        digest: Option<String>,
    ) -> Self {
        let files = Arc::new(PlayerFiles { digest, ..PlayerFiles::default() });
        Self::running(program, PlayerInfo::new(team, &format!("{team}={file}"), file, files))
    }

    /// The player that runs `program`.
    pub(super) fn running(program: Arc<Program>, info: PlayerInfo) -> Self {
        Self {
            factory: Pipeline::factory(&program),
            timed_factory: None,
            info: Arc::new(PlayerInfo { program: Some(program), is_slow: true, ..info }),
        }
    }

    /// The player's name in the results.
    pub fn label(&self) -> &str {
        &self.info.id.label
    }
}
