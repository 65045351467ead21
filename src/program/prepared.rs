//! A program that is ready to run, and what is learnt of it as it plays.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Launch;
use super::java::Bridge;
use crate::files::read_text;
use crate::platform::Scratch;

/// How long a program may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    pub per_move: Duration,
    /// On top of that, for a process's first reply.
    pub to_start: Duration,
}

impl TimeLimits {
    /// The limits that hold unless options set others.
    pub const DEFAULT: Self =
        Self { per_move: Duration::from_secs(1), to_start: Duration::from_secs(10) };
}

impl Default for TimeLimits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A program that is ready to be started, on any number of threads.
pub struct Program {
    /// Or why it cannot start.
    pub launch: Result<Launch, String>,
    pub limits: TimeLimits,
    /// The first output that no request asked for.
    pub surplus: OnceLock<String>,
    pub(super) bridge: Option<Bridge>,
    pub(super) main_file: Option<PathBuf>,
    /// Whether any of its processes has made a legal move.
    pub(super) has_moved: AtomicBool,
    /// The CPU time that its processes have used.
    pub(super) cpu_micros: AtomicU64,
    /// Where a Java player leaves notes on how it behaved.
    pub(super) notes: PathBuf,
    pub(super) prints_heavily: AtomicBool,
    pub(super) _scratch: Vec<Arc<Scratch>>,
}

impl Program {
    /// The same program, started with these further arguments.
    pub fn with_arguments(&self, arguments: &[&str]) -> Arc<Self> {
        let mut launch = self.launch.clone();
        launch.iter_mut().for_each(|launch| launch.words.extend(arguments.iter().map(Into::into)));
        Arc::new(Self {
            launch,
            limits: self.limits,
            surplus: OnceLock::new(),
            bridge: self.bridge,
            main_file: self.main_file.clone(),
            has_moved: AtomicBool::new(false),
            cpu_micros: AtomicU64::new(0),
            notes: self.notes.clone(),
            prints_heavily: AtomicBool::new(false),
            _scratch: self._scratch.clone(),
        })
    }

    /// What the Java bridge noted under this name. The player could have put anything there.
    pub fn note(&self, name: &str) -> Option<String> {
        let file = self.notes.join(name);
        file.symlink_metadata().ok().filter(|file| file.is_file())?;
        read_text(&file).ok()
    }

    /// How a Nim class is being called, once it has been.
    pub fn binding(&self) -> Option<String> {
        self.bridge.and_then(|_| self.note("binding"))
    }

    /// Whether it is a Java class that gets positions, and never sees a request or its seed.
    pub fn is_class(&self) -> bool {
        self.bridge == Some(Bridge::Course) || self.binding().is_some()
    }

    /// Whether it is somebody else's, and runs in a private copy.
    pub fn is_submission(&self) -> bool {
        self.launch.as_ref().is_ok_and(|launch| launch.environment.home.is_some())
    }

    /// Whether it has printed far more than its replies.
    pub fn prints_heavily(&self) -> bool {
        self.prints_heavily.load(Relaxed) || self.note("heavy-printing").is_some()
    }
}
