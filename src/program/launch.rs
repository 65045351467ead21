//! How a program is started, and under which limits.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::platform::{ESSENTIAL_VARIABLES, ProcessGroup, Sandbox};

/// A command line, and where it runs.
#[derive(Clone)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub environment: Environment,
}

/// By default that of our own process. Other people's code gets a home, and a sandbox.
#[derive(Clone, Default)]
pub struct Environment {
    /// The home and temporary folder. With it, little more of our environment than PATH is passed on.
    pub home: Option<PathBuf>,
    /// The working folder.
    pub working: Option<PathBuf>,
    pub sandbox: Option<Arc<Sandbox>>,
    /// Set in addition.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Environment {
    /// Lets the program change all that is in `folder`, whichever user it runs as.
    pub fn hand_over(&self, folder: &Path) -> io::Result<()> {
        self.sandbox
            .iter()
            .filter_map(|sandbox| sandbox.user())
            .try_for_each(|user| user.give(folder))
    }
}

impl Launch {
    /// The command, with all three pipes.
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
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `command` in its environment.
    pub fn start(&self, command: Command) -> io::Result<ProcessGroup> {
        ProcessGroup::start(command, self.environment.sandbox.as_deref())
    }
}
