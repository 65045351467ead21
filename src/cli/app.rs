//! The whole command line, as a value.

use std::process::ExitCode;

use super::main::main;
use crate::{Game, Registry, Strategy};

/// The `gauntlet` command line, with any games and strategies that you add.
#[derive(Debug, Default)]
#[must_use = "call `run`"]
pub struct Cli {
    registry: Registry,
}

impl Cli {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, as [`Registry::game`] does.
    pub fn game<G: Game>(self) -> Self {
        self.registry.game::<G>().into()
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
        self.registry.strategy(name, summary, make).into()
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
        self.registry.strategy_with_arguments(name, summary, make).into()
    }

    /// Does what the process's arguments ask for. Return the result from `main`: this takes over
    /// the process's signals, and ends its children.
    pub fn run(self) -> ExitCode {
        main(&self.registry)
    }
}

/// The command line for the games and strategies of a registry.
impl From<Registry> for Cli {
    fn from(registry: Registry) -> Self {
        Self { registry }
    }
}
