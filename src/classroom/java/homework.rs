//! Finds the players in a Nim homework by trying its code. `homework/GauntletSearch.java` does the
//! trying, in a process of its own, and this file starts it and reads what it has found.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::evidence::Evidence;
use crate::platform::Sandbox;
use crate::program::discovery::{entries, name_of};
use crate::program::java::javac::QUICK_START;
use crate::program::{DOES_NOT_COMPILE, Environment, Launch, run_tool};
use crate::text::{escape_controls, first_few, shortened};

/// How long the search may take. An ordinary project needs about a second.
const SEARCH_TIME: Duration = Duration::from_secs(90);
/// How many methods are listed when none of them plays.
const METHODS_SHOWN: usize = 8;
/// How many of the data files beside the player are copied for the search.
const MAX_DATA_FILES: usize = 20;
/// The size of the largest data file that is copied.
const MAX_DATA_BYTES: u64 = 1 << 20;

/// What to add to a homework in which no method plays.
const ADAPTER: &str = "add a class such as this, and let your game call it too:
  public class SmartComputer {
      public int move(int marbles) {
          return /* the number to take, from your own code */;
      }
  }";

/// A compiled Nim homework, whose player is yet to be found.
pub struct Homework {
    /// The `java` command, up to its main class.
    pub(super) java: Vec<OsString>,
    /// A folder that the student's code may write in.
    pub(super) home: PathBuf,
    /// The file of each top-level class, by its qualified name.
    pub(super) files: HashMap<String, PathBuf>,
    /// The file that the user named, or that looks most like the player.
    pub(super) main_file: PathBuf,
    /// The compiler's messages about the sources that were left out, if any were.
    pub(super) errors: Option<String>,
    /// Whether that file's `main` reads lines and splits them, as a program for the protocol does.
    pub(super) parses_lines: bool,
}

/// How a homework's class is called, and what else trying it has shown.
#[derive(Clone, Default)]
pub struct Binding {
    /// The call, and the evidence for it. It completes the sentence "It plays through …".
    pub description: String,
    /// The facts that show whether the call is certain.
    pub evidence: Evidence,
    pub stupid_player: StupidPlayer,
    /// The sources of the classes that the call names, the player's first.
    pub files: Vec<PathBuf>,
}

/// The player of a homework that is to move at random. Each text starts with its call.
#[derive(Clone, Default)]
pub enum StupidPlayer {
    #[default]
    Missing,
    /// It varies among the legal moves.
    Sound(String),
    /// It is legal, but always makes the same move on a pile.
    Steady(String),
    /// The text goes on with its first mistake.
    Illegal(String),
}

impl StupidPlayer {
    /// A sentence about it.
    pub fn in_words(&self) -> String {
        match self {
            Self::Missing => {
                "No stupid player was found: no method varies its move at random.".into()
            }
            Self::Sound(call) => format!("The stupid player, {call}, always moves legally."),
            Self::Steady(call) => {
                format!("The stupid player, {call}, is not random: it has one move for each pile.")
            }
            Self::Illegal(mistake) => format!("The stupid player is not legal: {mistake}."),
        }
    }
}

/// The command that runs a homework's player, and the binding unless `main` speaks the protocol.
type Bound = (Vec<OsString>, Option<Binding>);

impl Homework {
    /// The compiler's messages about the sources that do not compile, if there are any.
    pub fn compile_errors(&self) -> Option<&str> {
        self.errors.as_deref()
    }

    /// Finds the player that takes these arguments. An `Err` says why nothing can play.
    pub fn bind(&self, arguments: &[OsString], environment: &Environment) -> Result<Bound, String> {
        let report = self
            .search(arguments, environment)
            .map_err(|why| format!("its methods could not be tried: {why:#}"))?;

        let mut binding = Binding::default();
        let (mut call, mut tried) = (None, Vec::new());
        for line in report.lines() {
            let (kind, text) = line.split_once(' ').unwrap_or((line, ""));
            let text = escape_controls(&shortened(text, 300));
            match kind {
                "main" => return Ok((self.command(None), None)),
                "call" => call = Some(text),
                "player" => binding.description = text,
                "uses" => binding.files.extend(self.file_of(&text)),
                "legal" => binding.stupid_player = StupidPlayer::Sound(text),
                "steady" => binding.stupid_player = StupidPlayer::Steady(text),
                "illegal" => binding.stupid_player = StupidPlayer::Illegal(text),
                "tried" => tried.push(format!("  {text}")),
                "failed" => return Err(format!("its methods could not be tried: {text}")),
                fact => binding.evidence.record(fact, &text),
            }
        }
        if report.lines().last() != Some("done") {
            return Err("its methods could not be tried: one of them ended the process".into());
        }

        // The smart player may be in a source that does not compile. What is left must then show
        // that it is the player, by winning or by being certainly the one that names point to.
        let is_expected =
            binding.files.first() == Some(&self.main_file) && binding.evidence.doubt().is_none();
        let is_player = binding.evidence.has_won() || is_expected;
        if let Some(errors) = self.errors.as_ref().filter(|_| !is_player) {
            return Err(format!("{DOES_NOT_COMPILE}\n{errors}"));
        }
        match call {
            Some(call) => Ok((self.command(Some(&call)), Some(binding))),
            None if self.parses_lines => Ok((self.command(None), None)),
            None => Err(no_player(arguments, tried)),
        }
    }

    /// Runs the search in a scratch folder, with no input and no display, and returns its report.
    fn search(&self, arguments: &[OsString], environment: &Environment) -> Result<String> {
        let folder = tempfile::tempdir_in(&self.home)?;
        self.copy_data_files(folder.path());
        environment.hand_over(folder.path())?;

        let mut words = self.java.clone();
        for key in ["user.home", "java.io.tmpdir"] {
            words.push(format!("-D{key}={}", folder.path().display()).into());
        }
        // `GauntletBytecode` needs the verifier to be off, as it is among these options.
        words.extend(QUICK_START.map(OsString::from));
        words.extend(["-Djava.awt.headless=true", "GauntletSearch"].map(OsString::from));
        words.extend_from_slice(arguments);
        let mut environment = environment.clone();
        // Trying calls methods that their author never meant us to, so even a user's own homework
        // may change no file of theirs. A submission has its sandbox already, unless that is off.
        if environment.home.is_none() {
            let sandbox = Sandbox::new(&["/".into()], &[&self.home], &[], None);
            environment.sandbox = sandbox.ok().map(Arc::new);
        }
        let launch = Launch { words, environment };
        Ok(run_tool(&launch, folder.path(), SEARCH_TIME)?.1)
    }

    /// Lets a player that reads a small file beside its source do so while it is tried.
    fn copy_data_files(&self, folder: &Path) {
        let is_data = |file: &PathBuf| {
            let is_small =
                file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_DATA_BYTES);
            is_small && file.extension().is_none_or(|kind| kind != "java" && kind != "class")
        };
        let neighbours = entries(&self.main_file.with_file_name(".")).unwrap_or_default();
        for file in neighbours.into_iter().filter(is_data).take(MAX_DATA_FILES) {
            // A player that misses the file fails in its trial, and says so.
            let _ = fs::copy(&file, folder.join(name_of(&file)));
        }
    }

    /// The source of a class, which may be nested in another.
    fn file_of(&self, class: &str) -> Option<PathBuf> {
        self.files.get(class.split('$').next()?).cloned()
    }

    /// The command that plays through this call, or without one through `main`.
    fn command(&self, call: Option<&str>) -> Vec<OsString> {
        let mut words = self.java.clone();
        words.extend(call.map(|call| format!("-Dgauntlet.call={call}").into()));
        words.push("GauntletNim".into());
        words
    }
}

/// Says that nothing plays, with what each method did.
fn no_player(arguments: &[OsString], tried: Vec<String>) -> String {
    if !arguments.is_empty() && tried.is_empty() {
        let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
        return format!(
            "no class of it is called, or takes, {}\nleave the arguments out, and every mode is tried",
            words.join(", ")
        );
    }
    let evidence = if tried.is_empty() {
        "all of its game is in main, or in methods that give no number".into()
    } else {
        format!("these were tried:\n{}", first_few(tried.into_iter(), METHODS_SHOWN))
    };
    format!("it has no player to call: no method turns a pile into a move\n{evidence}\n{ADAPTER}")
}
