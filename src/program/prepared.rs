//! A program that is ready to run, and what is learnt of it as it plays.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::course::{Binding, Homework};
use super::discovery::is_jar;
use super::lateness::Lateness;
use super::process::{Process, QUIT_TIME};
use super::python::{Audit, Script};
use super::{Launch, Revision, TimeLimits};
use crate::files::read_text;
use crate::platform::{Scratch, poll};

/// What speaks the protocol.
#[derive(Clone)]
pub(super) enum Speaker {
    /// The player's own program.
    Itself,
    /// A Python player. Our host speaks for it if it is a function.
    Python(Arc<Script>),
    /// Our bridge, for a class of the course.
    CourseBridge,
    /// A Nim homework. With a binding our bridge speaks for it, and without one its `main` does.
    Homework(Arc<Homework>, Option<Binding>),
}

/// A program that is ready to be started, on any number of threads.
pub struct Program {
    /// How to start the program, or the reason why it cannot start, such as a compile error.
    pub launch: Result<Launch, String>,
    pub limits: TimeLimits,
    /// What has been learnt of it in play.
    pub observed: Observed,
    /// The arguments that the user gave to the program.
    pub(super) arguments: Vec<OsString>,
    /// The jars that it runs with, or the files that its compiler read besides its sources.
    pub(super) libraries: Vec<PathBuf>,
    pub(super) speaker: Speaker,
    /// The player's main source file or executable.
    pub(super) main_file: Option<PathBuf>,
    /// The folder where the Java bridge leaves notes on how the player behaved.
    pub(super) notes: PathBuf,
    /// The commit that it plays from, if it does not play from the work tree.
    pub revision: Option<Arc<Revision>>,
    /// The temporary folders that must last as long as the program does.
    pub(super) _scratch: Vec<Arc<Scratch>>,
}

/// What all the processes of a program have shown, and share.
#[derive(Default)]
pub struct Observed {
    /// The first output that no request asked for.
    pub surplus: OnceLock<String>,
    /// The first request after whose reply a process is known to crash or hang.
    pub last_request: OnceLock<String>,
    /// What became of the latest reply that was waited for beyond its time.
    pub(super) lateness: Mutex<Option<Lateness>>,
    /// Whether any process has made a legal move.
    pub(super) has_moved: AtomicBool,
    /// Whether any process had to be killed because it did not quit.
    pub(super) was_killed: AtomicBool,
    /// Whether any process has flooded standard error.
    pub(super) prints_heavily: AtomicBool,
    /// Whether it is a function that gets a fresh start for each game.
    pub(super) is_restarted: AtomicBool,
    /// The CPU time that the processes have used, in microseconds.
    pub(super) cpu_micros: AtomicU64,
    /// What it printed for its latest move, if its environment asks for that.
    pub(super) printed: Mutex<String>,
    /// Processes that are running already, for the next clients that need one.
    pub(super) spares: Mutex<Vec<Process>>,
    /// Each process holds a clone of this, so its count shows how many there are.
    pub(super) alive: Arc<()>,
}

/// Locks a value that a panic cannot leave half changed.
pub(super) fn lock<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Program {
    /// The program as it plays with these arguments. For a Nim homework, this finds the player.
    pub fn with_arguments(&self, arguments: &[&str]) -> Arc<Self> {
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        let mut program = self.unused_copy();
        match (&mut program.speaker, &mut program.launch) {
            (Speaker::Homework(homework, binding), Ok(launch)) => {
                match homework.bind(&arguments, &launch.environment) {
                    Ok(bound) => (launch.words, *binding) = bound,
                    Err(why) => program.launch = Err(why),
                }
            }
            (Speaker::Python(script), Ok(launch)) => {
                let limit = self.limits.for_first_reply();
                launch.words = script.command(&arguments, &launch.environment, limit);
            }
            _ => {}
        }
        if let Ok(launch) = &mut program.launch {
            launch.words.extend_from_slice(&arguments);
        }
        program.arguments.extend(arguments);
        Arc::new(program)
    }

    /// The same program, without what has been learnt of it in play.
    pub fn unused_copy(&self) -> Self {
        Self {
            launch: self.launch.clone(),
            limits: self.limits,
            observed: Observed::default(),
            arguments: self.arguments.clone(),
            libraries: self.libraries.clone(),
            speaker: self.speaker.clone(),
            main_file: self.main_file.clone(),
            notes: self.notes.clone(),
            revision: self.revision.clone(),
            _scratch: self._scratch.clone(),
        }
    }

    /// An [unused copy](Self::unused_copy) whose Python is audited, if it may run any. A submission
    /// needs no audit, since all of its files count as part of it.
    pub fn audited_copy(&self) -> Result<(Self, Option<Audit>)> {
        let mut copy = self.unused_copy();
        let may_run_python = matches!(self.speaker, Speaker::Itself | Speaker::Python(_));
        let audit = match &mut copy.launch {
            Ok(launch) if may_run_python && !self.is_submission() => {
                Some(Audit::of(&mut launch.environment)?)
            }
            _ => None,
        };
        Ok((copy, audit))
    }

    /// From now on, a function gets each game's turns in a row, and a fresh start for each game.
    pub fn restart_for_each_game(&self) {
        self.observed.is_restarted.store(self.is_function(), Relaxed);
    }

    /// Whether it gets a fresh start for each game.
    pub fn is_restarted(&self) -> bool {
        self.observed.is_restarted.load(Relaxed)
    }

    /// Gives a function these requests on our own terminal, where its debugger can be used.
    pub fn debug(&self, requests: &str) -> Result<()> {
        match (&self.speaker, &self.launch) {
            (Speaker::Python(script), Ok(launch)) if script.is_function() => {
                script.debug(&self.arguments, &launch.environment, requests)
            }
            _ => bail!("only a Python function can be debugged here"),
        }
    }

    /// Waits while its processes quit, once their clients are being dropped.
    pub fn wait_for_processes(&self) {
        // A worker closes the processes of a comparison's four seats in turn.
        const LONGEST: Duration = QUIT_TIME.saturating_mul(4);
        lock(&self.observed.spares).clear();
        poll(LONGEST, || (Arc::strong_count(&self.observed.alive) == 1).then_some(()));
    }

    /// What became of a reply that was not in time, if one was waited for.
    pub fn lateness(&self) -> Option<Lateness> {
        *lock(&self.observed.lateness)
    }

    /// Completes the sentence "It …", if a process had to be killed at the end of its input.
    pub fn failure_to_quit(&self) -> Option<String> {
        self.observed.was_killed.load(Relaxed).then(|| {
            format!(
                "did not quit within {QUIT_TIME:?} of the end of its input, and was killed\n\
                 any file that it was saving then is incomplete"
            )
        })
    }

    /// The jars that it runs with: its project's, and any on a class path among its arguments.
    pub fn jars(&self) -> Vec<PathBuf> {
        let listed = self.arguments.iter().flat_map(std::env::split_paths);
        let jars = listed.filter(|file| is_jar(file) && file.is_file());
        self.libraries.iter().cloned().chain(jars).collect()
    }

    /// The existing files that the program's arguments name, either alone or as in
    /// `--weights=FILE`.
    pub fn argument_files(&self) -> Vec<PathBuf> {
        let Ok(launch) = &self.launch else { return Vec::new() };
        let working = launch.environment.working.clone().unwrap_or_default();
        let mut files = Vec::new();
        for argument in self.arguments.iter().filter_map(|argument| argument.to_str()) {
            let value = argument.split_once('=').map_or(argument, |(_, value)| value);
            let paths = [working.join(argument), working.join(value)];
            if let Some(file) = paths.into_iter().find(|path| path.is_file()) {
                files.push(file);
            }
        }
        files
    }

    /// The note that the Java bridge left under this name. Its text cannot be trusted, because the
    /// player can write to the same folder.
    pub fn note(&self, name: &str) -> Option<String> {
        let file = self.notes.join(name);
        // Only a regular file is read, since a link could lead outside the sandbox.
        if !file.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
            return None;
        }
        read_text(&file).ok()
    }

    /// How the class of a Nim homework is called.
    pub fn binding(&self) -> Option<&Binding> {
        match &self.speaker {
            Speaker::Homework(_, binding) => binding.as_ref(),
            _ => None,
        }
    }

    /// The compiler's messages about the sources of a Nim homework that it plays without.
    pub fn compile_errors(&self) -> Option<&str> {
        match &self.speaker {
            Speaker::Homework(homework, _) => homework.compile_errors(),
            _ => None,
        }
    }

    /// Whether it is a Nim homework in Java, of which at least a part compiles.
    pub fn is_homework(&self) -> bool {
        matches!(self.speaker, Speaker::Homework(..))
    }

    /// Whether the player is a Java class that the bridge calls with positions, so that it never
    /// sees a request or its seed.
    pub fn is_class(&self) -> bool {
        matches!(self.speaker, Speaker::CourseBridge) || self.binding().is_some()
    }

    /// Whether the player is a Python function, whose requests also have the legal moves.
    pub fn is_function(&self) -> bool {
        matches!(&self.speaker, Speaker::Python(script) if script.is_function())
    }

    /// Whether the player is a Rust strategy that [`serve`](crate::serve) speaks for, in its dialect.
    pub fn is_served(&self) -> bool {
        self.launch.as_ref().is_ok_and(|launch| launch.environment.has_dialect())
    }

    /// Whether its author wrote it for the protocol, and not as a class, a function or a strategy.
    pub fn speaks_protocol(&self) -> bool {
        !self.is_class() && !self.is_function() && !self.is_served()
    }

    /// Takes the last lines that it printed for its latest move.
    pub fn take_printed(&self) -> String {
        std::mem::take(&mut lock(&self.observed.printed))
    }

    /// Whether the program is someone else's submission, which runs in a private copy.
    pub fn is_submission(&self) -> bool {
        self.launch.as_ref().is_ok_and(|launch| launch.environment.home.is_some())
    }

    /// Whether the program has printed far more than its replies.
    pub fn prints_heavily(&self) -> bool {
        self.observed.prints_heavily.load(Relaxed) || self.note("heavy-printing").is_some()
    }
}
