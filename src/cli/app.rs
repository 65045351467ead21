//! The whole command line, as a value.

use std::process::ExitCode;

use clap::Parser;

use super::commands::{Arguments, Games};
use super::exit;
use crate::platform::host;
use crate::{Elephants, Game, Nim, Registry, Strategy};

/// The `gauntlet` command line, with any games and strategies that you add.
#[must_use = "call `run`"]
pub struct Cli {
    games: Games,
}

impl Cli {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        Self { games: Games::default() }.game::<Nim>().game::<Elephants>()
    }

    /// Adds a game, as [`Registry::game`] does.
    pub fn game<G: Game>(self) -> Self {
        Self { games: self.games.with::<G>(Registry::game::<G>) }
    }

    /// Adds a strategy, as [`Registry::strategy`] does.
    ///
    /// # Panics
    /// Unless `name` is made of letters, digits, `-` and `_`.
    pub fn strategy<G: Game, S: Strategy<G> + 'static>(
        self,
        name: &str,
        summary: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { games: self.games.with::<G>(|registry| registry.strategy(name, summary, make)) }
    }

    /// Adds a strategy that takes numbers, as [`Registry::strategy_with_arguments`] does.
    ///
    /// # Panics
    /// Unless `name` is made of letters, digits, `-` and `_`.
    pub fn strategy_with_arguments<G: Game, S: Strategy<G> + Clone + Send + Sync + 'static>(
        self,
        name: &str,
        summary: &str,
        make: impl Fn(&[f64]) -> Result<S, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            games: self
                .games
                .with::<G>(|registry| registry.strategy_with_arguments(name, summary, make)),
        }
    }

    /// Does what the process's arguments ask for. Return the result from `main`: this takes over
    /// the process's signals, and ends its children.
    pub fn run(self) -> ExitCode {
        // Windows leaves it to the program to expand `*.csv`.
        let arguments = Arguments::parse_from(wild::args_os());
        let outcome =
            host::take_over().map_err(Into::into).and_then(|()| arguments.run(&self.games));
        host::clean_up();
        exit::status(outcome).into()
    }
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}
