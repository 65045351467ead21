//! The command line and the environment that a program is started with.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::platform::{ESSENTIAL_VARIABLES, ProcessGroup, Sandbox};
use crate::strategies::DIALECT;

/// A command line, and where it runs.
#[derive(Clone)]
pub struct Launch {
    /// The executable, followed by its arguments.
    pub words: Vec<OsString>,
    pub environment: Environment,
}

/// The surroundings that a program runs in. The default inherits everything from our own process. A
/// submission gets a home folder of its own, and a sandbox.
#[derive(Clone, Default)]
pub struct Environment {
    /// The home and temporary folder. If it is set, the program inherits only the essential
    /// variables, such as PATH.
    pub home: Option<PathBuf>,
    /// The working folder.
    pub working: Option<PathBuf>,
    /// The sandbox that confines the program.
    pub sandbox: Option<Arc<Sandbox>>,
    /// Further environment variables to set.
    pub variables: Vec<(&'static str, OsString)>,
}

/// The variable that tells the Java bridge to pass on what its player prints.
const SHOWS_PRINTING: &str = "GAUNTLET_SHOWS_PRINTING";

impl Environment {
    /// Our own environment, for a program whose printing is to be shown move by move.
    pub fn showing_printing() -> Self {
        Self { variables: vec![(SHOWS_PRINTING, "1".into())], ..Self::default() }
    }

    /// Lets a Python function pass its breakpoints.
    pub fn passing_breakpoints(mut self) -> Self {
        self.variables.push(("PYTHONBREAKPOINT", "0".into()));
        self
    }

    /// Whether the program is asked for the dialect of [`serve`](crate::serve).
    pub(super) fn has_dialect(&self) -> bool {
        self.variables.iter().any(|(name, _)| *name == DIALECT.0)
    }

    /// Whether the program's printing is to be shown.
    pub(super) fn shows_printing(&self) -> bool {
        self.variables.iter().any(|(name, _)| *name == SHOWS_PRINTING)
    }

    /// Makes the sandbox's user, if there is one, the owner of `folder` and its contents.
    pub fn hand_over(&self, folder: &Path) -> io::Result<()> {
        if let Some(sandbox) = &self.sandbox
            && let Some(user) = sandbox.user()
        {
            user.give(folder)?;
        }
        Ok(())
    }
}

impl Launch {
    /// Builds the command, with standard input, output and error all piped.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        if let Some(folder) = &self.environment.working {
            command.current_dir(folder);
        }
        if let Some(home) = &self.environment.home {
            let essentials =
                ESSENTIAL_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
            command.env_clear().envs(essentials).env("LANG", "C.UTF-8");
            command.envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, home)));
        }
        command.envs(self.environment.variables.iter().cloned());
        command.args(&self.words[1..]).env("PYTHONDONTWRITEBYTECODE", "1");
        // Otherwise each process would go through a set of strings in an order of its own.
        command.env("PYTHONHASHSEED", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `command` as a process group, inside the sandbox if there is one.
    pub fn start(&self, command: Command) -> io::Result<ProcessGroup> {
        ProcessGroup::start(command, self.environment.sandbox.as_deref())
    }
}
