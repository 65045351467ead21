//! One file a command: parse, call, print.

mod check;
mod completions;
mod grade;
pub mod list;
mod merge;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod template;
mod tournament;

use anyhow::Result;
use clap::{Parser, Subcommand};

use super::catalog::{Catalog, Listing};
use super::exit::Exit;
use crate::Game;
pub use grade::Grade;

/// A seeded, parallel tournament referee for Nim and for Elephants and Rhinos
#[derive(Parser)]
#[command(
    name = "gauntlet",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  gauntlet tournament --out results.csv
  gauntlet run elephants perfect --games 1e6
  gauntlet template python > bot.py && gauntlet run elephants bot.py"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Tournament(tournament::Tournament),
    /// Show the games and their strategies
    List,
    #[command(flatten)]
    InGame(GameCommand),
    Template(template::Template),
    Report(report::Report),
    Grade(Grade),
    Merge(merge::Merge),
    Completions(completions::Completions),
}

/// The commands that handle one game's positions themselves.
#[derive(Subcommand)]
pub enum GameCommand {
    Play(play::Play),
    Solve(solve::Solve),
    Replay(replay::Replay),
    Check(check::Check),
}

impl GameCommand {
    fn game(&self) -> &str {
        match self {
            Self::Play(command) => &command.game,
            Self::Solve(command) => &command.game,
            Self::Replay(command) => &command.game,
            Self::Check(command) => &command.game,
        }
    }

    /// Runs the command.
    pub fn run<G: Game>(&self, listing: &Listing<G>) -> Result<Exit> {
        match self {
            Self::Play(command) => command.run(listing),
            Self::Solve(command) => command.run(listing),
            Self::Replay(command) => command.run(listing),
            Self::Check(command) => command.run(listing),
        }
    }
}

impl Arguments {
    /// Runs the command, now that the game's type is known.
    pub fn run(self, catalog: &Catalog) -> Result<Exit> {
        match self.command {
            Command::Run(command) => command.run(catalog),
            Command::Tournament(command) => command.run(catalog),
            Command::Template(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Grade(command) => command.run(catalog),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::List => list::run(catalog),
            Command::InGame(command) => catalog.find(command.game())?.run(&command),
        }
    }
}
