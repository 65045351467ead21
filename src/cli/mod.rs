//! The command line: the only layer that knows the terminal.

mod catalog;
mod commands;
mod deals;
mod exit;
mod incidents;
mod monitor;
mod options;
mod plan;
mod players;
mod progress;
mod run_files;
mod saving;
mod session;
mod terminal;
mod values;
mod views;

use std::process::ExitCode;

use clap::Parser;

use crate::platform::{self, signals};
use crate::{Game, Strategy};
use catalog::Catalog;
use commands::Arguments;

/// The `gauntlet` command line, with any games and strategies that you add.
#[must_use = "call `run`"]
pub struct Cli {
    catalog: Catalog,
}

impl Cli {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        Self { catalog: Catalog::built_in() }
    }

    /// Adds a game, with every built-in strategy that can play it. It replaces any other game of
    /// the same name.
    pub fn game<G: Game>(mut self) -> Self {
        self.catalog.listing_mut::<G>();
        self
    }

    /// Adds a strategy, and its game if that is new. It replaces any strategy of the same name.
    ///
    /// `summary` is its line in `list`. `make` is called on each thread that plays it.
    ///
    /// # Panics
    /// Unless `name` is made of letters, digits, `-` and `_`.
    pub fn strategy<G: Game, S: Strategy<G> + 'static>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let is_word =
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        assert!(is_word, "{name:?} cannot name a strategy: use letters, digits, '-' and '_'");
        self.catalog.listing_mut::<G>().roster.add(name, summary, make);
        self
    }

    /// Does what the process's arguments ask for. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        let arguments = Arguments::parse();
        let outcome =
            signals::watch().map_err(Into::into).and_then(|()| arguments.run(&self.catalog));
        platform::clean_up();
        exit::status(outcome).into()
    }
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}
