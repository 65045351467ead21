//! Observes which files a program's Python reads, and whether it asks for its time.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::files::read_text;
use crate::platform::Scratch;
use crate::program::Environment;

/// Python imports this module as it starts, however it was started.
const HOOK: (&str, &str) = ("sitecustomize.py", include_str!("sitecustomize.py"));

/// A temporary folder with our audit hook, and with the notes that the hook takes.
pub struct Audit(Scratch);

impl Audit {
    /// Audits any Python that runs in `environment` from now on. That slows it down.
    pub fn of(environment: &mut Environment) -> Result<Self> {
        let folder = Scratch::folder()?;
        fs::write(folder.path().join(HOOK.0), HOOK.1)?;
        let mut search_path = vec![folder.path().to_owned()];
        search_path.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
        environment.variables.push(("PYTHONPATH", env::join_paths(search_path)?));
        Ok(Self(folder))
    }

    /// The files that have been opened for reading, apart from Python's own and its packages'.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let notes = self.notes();
        let paths = notes.lines().map(Path::new);
        paths.filter(|path| path.is_absolute() && path.is_file()).map(Path::to_owned).collect()
    }

    /// Whether a function has asked for `turn.seconds`.
    pub fn has_seen_clock(&self) -> bool {
        self.notes().lines().any(|line| line == "clock")
    }

    /// There are no notes if the program has run no Python.
    fn notes(&self) -> String {
        read_text(&self.0.path().join("notes.txt")).unwrap_or_default()
    }
}
