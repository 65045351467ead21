//! A program that is ready to run, and what is learnt of it as it plays.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::java::{Binding, Homework};
use super::{Launch, TimeLimits};
use crate::files::read_text;
use crate::platform::Scratch;

/// What speaks the protocol.
#[derive(Clone)]
pub(super) enum Speaker {
    /// The player's own program.
    Itself,
    /// Our host, for a Python function.
    Host,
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
    /// The first output that no request asked for.
    pub surplus: OnceLock<String>,
    /// The first request after whose reply a process is known to crash or hang.
    pub last_request: OnceLock<String>,
    /// The arguments that the user gave to the program.
    pub(super) arguments: Vec<OsString>,
    pub(super) speaker: Speaker,
    /// The player's main source file or executable.
    pub(super) main_file: Option<PathBuf>,
    /// Whether any of its processes has made a legal move.
    pub(super) has_moved: AtomicBool,
    /// The CPU time that its processes have used, in microseconds.
    pub(super) cpu_micros: AtomicU64,
    /// The folder where the Java bridge leaves notes on how the player behaved.
    pub(super) notes: PathBuf,
    /// Whether any of its processes has flooded standard error.
    pub(super) prints_heavily: AtomicBool,
    /// What it printed for its latest move, if its environment asks for that.
    pub(super) printed: Mutex<String>,
    /// The temporary folders that must last as long as the program does.
    pub(super) _scratch: Vec<Arc<Scratch>>,
}

impl Program {
    /// The program as it plays with these arguments. For a Nim homework, this finds the player.
    pub fn with_arguments(&self, arguments: &[&str]) -> Arc<Self> {
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        let mut program = self.unused_copy();
        if let (Speaker::Homework(homework, binding), Ok(launch)) =
            (&mut program.speaker, &mut program.launch)
        {
            match homework.bind(&arguments, &launch.environment) {
                Ok(bound) => (launch.words, *binding) = bound,
                Err(why) => program.launch = Err(why),
            }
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
            surplus: OnceLock::new(),
            last_request: OnceLock::new(),
            arguments: self.arguments.clone(),
            speaker: self.speaker.clone(),
            main_file: self.main_file.clone(),
            has_moved: AtomicBool::new(false),
            cpu_micros: AtomicU64::new(0),
            notes: self.notes.clone(),
            prints_heavily: AtomicBool::new(false),
            printed: Mutex::default(),
            _scratch: self._scratch.clone(),
        }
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
        matches!(self.speaker, Speaker::Host)
    }

    /// Takes the last lines that it printed for its latest move.
    pub fn take_printed(&self) -> String {
        std::mem::take(&mut self.printed.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether the program is someone else's submission, which runs in a private copy.
    pub fn is_submission(&self) -> bool {
        self.launch.as_ref().is_ok_and(|launch| launch.environment.home.is_some())
    }

    /// Whether the program has printed far more than its replies.
    pub fn prints_heavily(&self) -> bool {
        self.prints_heavily.load(Relaxed) || self.note("heavy-printing").is_some()
    }
}
