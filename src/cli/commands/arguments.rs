//! The commands, and the way from each to the type of its game.

use std::collections::HashMap;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use super::{
    check, compare, completions, grade, list, merge, play, replay, report, run, solve, template,
    tournament, tune,
};
use crate::cli::exit::Exit;
use crate::{Game, Registry};

/// A seeded, parallel tournament referee for Nim and for Elephants and Rhinos
#[derive(Parser)]
#[command(
    name = "gauntlet",
    version,
    max_term_width = 100,
    help_template = "\
{about}

{usage-heading} {usage}

{subcommands}

To begin:  gauntlet template python --out bot.py
           gauntlet run elephants bot.py
Each command has --help, with examples. --version shows the version."
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// In the order of need: a student's, a hobbyist's, and then an instructor's.
#[derive(Subcommand)]
enum Command {
    Template(template::Template),
    Run(run::Run),
    #[command(flatten)]
    InGame(GameCommand),
    /// Show the games and their strategies
    List,
    Compare(compare::Compare),
    Tune(tune::Tune),
    Tournament(tournament::Tournament),
    Report(report::Report),
    Merge(merge::Merge),
    Grade(grade::Grade),
    Completions(completions::Completions),
}

/// The commands that handle one game's positions themselves.
#[derive(Subcommand)]
enum GameCommand {
    Check(check::Check),
    Replay(replay::Replay),
    Solve(solve::Solve),
    Play(play::Play),
}

/// Work that needs the type of its game.
enum Job {
    Command(Box<GameCommand>),
    List,
    League(Box<tournament::Tournament>),
    Grade(Box<grade::Request>),
}

impl Job {
    fn run<G: Game>(self, registry: &Registry) -> Result<Exit> {
        let roster = registry.roster::<G>();
        match self {
            Self::Command(command) => match *command {
                GameCommand::Play(command) => command.run(roster),
                GameCommand::Solve(command) => command.run::<G>(),
                GameCommand::Replay(command) => command.run(roster),
                GameCommand::Check(command) => command.run(roster),
            },
            Self::List => list::run(roster),
            Self::League(command) => command.run_class::<G>(registry),
            Self::Grade(request) => request.run(roster),
        }
    }
}

/// [`Job::run`] for one game.
type Runner = fn(Job, &Registry) -> Result<Exit>;

/// A registry, with the commands compiled for each of its games.
#[derive(Default)]
pub struct Games {
    registry: Registry,
    runners: HashMap<&'static str, Runner>,
}

impl Games {
    /// Applies a change to the registry, after which that has the game `G`.
    pub fn with<G: Game>(mut self, change: impl FnOnce(Registry) -> Registry) -> Self {
        self.runners.insert(G::NAME, Job::run::<G>);
        Self { registry: change(self.registry), ..self }
    }

    fn runner(&self, game: &str) -> Result<Runner> {
        Ok(self.runners[self.registry.find(game)?.name()])
    }
}

impl Arguments {
    /// Runs the command.
    pub fn run(self, games: &Games) -> Result<Exit> {
        let registry = &games.registry;
        match self.command {
            Command::Run(command) => command.run(registry),
            Command::Tournament(command) => match (&command.game, &command.class) {
                (Some(game), Some(_)) => games.runner(game)?(Job::League(command.into()), registry),
                _ => command.run(registry),
            },
            Command::Compare(command) => command.run(registry),
            Command::Tune(command) => command.run(registry),
            Command::Template(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(Self::command()),
            Command::List => registry
                .games()
                .try_fold(Exit::Done, |_, game| games.runner(game.name())?(Job::List, registry)),
            Command::Grade(command) => command.run(|request| {
                let run = games.runner(&request.rubric.game).context("in the rubric")?;
                run(Job::Grade(request.into()), registry)
            }),
            Command::InGame(command) => {
                let game = match &command {
                    GameCommand::Play(command) => &command.game,
                    GameCommand::Solve(command) => &command.game,
                    GameCommand::Replay(command) => &command.game,
                    GameCommand::Check(command) => &command.game,
                };
                games.runner(game)?(Job::Command(command.into()), registry)
            }
        }
    }
}
