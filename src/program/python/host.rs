//! The files of our Python host, written out where an interpreter can run them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::platform::Scratch;
use crate::program::Environment;

/// The name and the text of each file. The first is the one to run.
const FILES: [(&str, &str); 5] = [
    ("gauntlet_host.py", include_str!("host/gauntlet_host.py")),
    ("gauntlet_loading.py", include_str!("host/gauntlet_loading.py")),
    ("gauntlet_seeding.py", include_str!("host/gauntlet_seeding.py")),
    ("gauntlet_trial.py", include_str!("host/gauntlet_trial.py")),
    ("gauntlet_turns.py", include_str!("host/gauntlet_turns.py")),
];

/// A temporary folder that holds the host.
pub struct Host(Scratch);

impl Host {
    /// Writes the host where a program in this environment can read it.
    pub fn install(environment: &Environment) -> Result<Self> {
        let folder = match &environment.home {
            Some(home) => Scratch::at(home.join("gauntlet-host")),
            None => Scratch::folder()?,
        };
        let write = || {
            fs::create_dir_all(folder.path())?;
            for (name, text) in FILES {
                fs::write(folder.path().join(name), text)?;
            }
            environment.hand_over(folder.path())
        };
        write().context("cannot write to the temporary folder")?;
        Ok(Self(folder))
    }

    /// Python's arguments for one of the host's actions on `script`, which is either a module of
    /// its folder or a file by itself.
    pub fn arguments(&self, action: &str, script: &Path, is_module: bool) -> [OsString; 4] {
        let layout = if is_module { "module" } else { "file" };
        [self.0.path().join(FILES[0].0).into(), action.into(), layout.into(), script.into()]
    }

    /// The file from which the action `debug` reads its requests.
    pub fn requests_file(&self) -> PathBuf {
        self.0.path().join("requests.txt")
    }
}
