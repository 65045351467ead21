//! Tells a player that is a function from a script that speaks the protocol, and starts either.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};

use super::host::Host;
use super::source_text::{is_clearly_function, may_forget_to_flush, may_read_input};
use crate::files::read_text;
use crate::program::imports::own_package;
use crate::program::{Environment, Launch};

/// The exit statuses with which `gauntlet_trial.py` gives its verdict.
const FUNCTION: i32 = 71;
const SCRIPT: i32 = 72;

/// A Python player, and the interpreter that runs it.
pub struct Script {
    interpreter: Vec<OsString>,
    path: PathBuf,
    /// Whether it imports from its own folder as a package.
    is_module: bool,
    may_read_input: bool,
    may_forget_to_flush: bool,
    /// `None` for a script that can do without it.
    host: Option<Host>,
    /// Empty until it has been tried, if its source is unclear.
    is_function: OnceLock<bool>,
}

impl Script {
    /// The player in these files, the first of which is its own.
    pub fn new(
        interpreter: Vec<OsString>,
        files: &[PathBuf],
        environment: &Environment,
    ) -> Result<Self> {
        let path = std::path::absolute(&files[0])?;
        let is_module = read_text(&path).is_ok_and(|text| own_package(&path, &text).is_some());
        let is_function = is_clearly_function(files);
        let needs_host = is_module || is_function != Some(false);
        Ok(Self {
            interpreter,
            path,
            is_module,
            may_read_input: may_read_input(files),
            may_forget_to_flush: may_forget_to_flush(files),
            host: needs_host.then(|| Host::install(environment)).transpose()?,
            is_function: is_function.map_or_else(OnceLock::new, OnceLock::from),
        })
    }

    /// Whether it is a function. That is known once [`command`](Self::command) has been called.
    pub fn is_function(&self) -> bool {
        self.is_function.get() == Some(&true)
    }

    /// The command that plays it, up to its arguments. If its source does not show whether it is a
    /// function, it is first tried with these arguments, for at most `limit`.
    pub fn command(
        &self,
        arguments: &[OsString],
        environment: &Environment,
        limit: Duration,
    ) -> Vec<OsString> {
        if *self.is_function.get_or_init(|| self.try_out(arguments, environment, limit)) {
            return self.hosted("serve");
        }
        let mut words = if self.is_module {
            self.hosted("run")
        } else {
            [&self.interpreter[..], &[self.path.clone().into()]].concat()
        };
        if self.may_forget_to_flush {
            words.insert(self.interpreter.len(), "-u".into());
        }
        words
    }

    /// Gives a function these requests on our own terminal, where its debugger can be used.
    pub fn debug(
        &self,
        arguments: &[OsString],
        environment: &Environment,
        requests: &str,
    ) -> Result<()> {
        fs::write(self.host().requests_file(), requests)?;
        let words = [&self.hosted("debug"), arguments].concat();
        let mut command = Launch { words, environment: environment.clone() }.command();
        command.stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit());
        // Python has shown any exception, and leaving the debugger is no failure.
        command.env_remove("PYTHONBREAKPOINT").status().context("cannot start Python")?;
        Ok(())
    }

    /// Runs the player, to see whether it is a function.
    fn try_out(&self, arguments: &[OsString], environment: &Environment, limit: Duration) -> bool {
        let action = if self.may_read_input { "try-reader" } else { "try" };
        let words = [&self.hosted(action), arguments].concat();
        let launch = Launch { words, environment: environment.clone() };
        let mut command = launch.command();
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let status = launch.start(command).ok().and_then(|mut trial| trial.wait(limit));
        match status.and_then(|status| status.code()) {
            Some(FUNCTION) => true,
            Some(SCRIPT) => false,
            // It has read no input in all the time that a script has for its first reply.
            None if status.is_none() => true,
            _ => !self.may_read_input,
        }
    }

    /// The command for one of the host's actions.
    fn hosted(&self, action: &str) -> Vec<OsString> {
        [&self.interpreter[..], &self.host().arguments(action, &self.path, self.is_module)].concat()
    }

    fn host(&self) -> &Host {
        self.host.as_ref().expect("only a plain script has no host")
    }
}
