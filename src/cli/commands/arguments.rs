//! Parses the command line, and dispatches each command.
//!
//! Some commands are generic over their game, which is known only by its name at run time. For each
//! game the registry therefore stores [`GameJob::run`] instantiated for that game, with its type
//! erased, and [`run_in`] downcasts and calls it.

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    bench, check, compare, completions, grade, list, merge, play, replay, report, run, solve,
    template, tournament, tune,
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

To begin:  gauntlet template player --out bot.py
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
    Template(template::TemplateCommand),
    Run(run::RunCommand),
    #[command(flatten)]
    InGame(GameCommand),
    /// Show the games and their strategies
    List,
    Compare(compare::CompareCommand),
    Bench(bench::BenchCommand),
    Tune(tune::TuneCommand),
    Tournament(tournament::TournamentCommand),
    Report(report::ReportCommand),
    Merge(merge::MergeCommand),
    Grade(grade::GradeCommand),
    Completions(completions::CompletionsCommand),
}

/// The commands that handle one game's positions themselves.
#[derive(Subcommand)]
enum GameCommand {
    Check(check::CheckCommand),
    Replay(replay::ReplayCommand),
    Solve(solve::SolveCommand),
    Play(play::PlayCommand),
}

/// A command that is generic over its game.
enum GameJob {
    Command(Box<GameCommand>),
    List,
    Bench(Box<bench::BenchCommand>),
    League(Box<tournament::TournamentCommand>),
    Grade(Box<grade::Request>),
}

impl GameJob {
    fn run<G: Game>(self, registry: &Registry) -> Result<Exit> {
        let roster = registry.roster::<G>();
        match self {
            Self::Command(command) => match *command {
                GameCommand::Play(command) => command.run(roster),
                GameCommand::Solve(command) => command.run::<G>(),
                GameCommand::Replay(command) => command.run(roster),
                GameCommand::Check(command) => command.run(roster),
            },
            Self::Bench(command) => command.run(roster),
            Self::List => list::run(roster),
            Self::League(command) => command.run_class::<G>(registry),
            Self::Grade(request) => request.run(roster),
        }
    }
}

/// [`GameJob::run`] for one game.
type Runner = fn(GameJob, &Registry) -> Result<Exit>;

/// Instantiates the generic commands for `G`, and stores them in the registry.
pub fn add_commands<G: Game>(registry: &mut Registry) {
    let runner: Runner = GameJob::run::<G>;
    registry.commands.insert(G::NAME, Box::new(runner));
}

/// Runs a job for the game that has this name.
fn run_in(game: &str, job: GameJob, registry: &Registry) -> Result<Exit> {
    let commands = &registry.commands[registry.find(game)?.name()];
    let runner: &Runner = commands.downcast_ref().expect("`add_commands` has stored a runner");
    runner(job, registry)
}

impl Arguments {
    /// Parses the process's arguments. On `--help` or a usage error, this prints a message and
    /// exits.
    pub fn of_process(registry: &Registry) -> Self {
        let mut parser = Self::parser(registry);
        // Windows leaves it to the program to expand `*.csv`, which `wild` does.
        let matches = parser.try_get_matches_from_mut(wild::args_os());
        let arguments = matches.and_then(|matches| Self::from_arg_matches(&matches));
        arguments.unwrap_or_else(|error| error.exit())
    }

    /// Builds the parser. Each `{games}` in an argument's help is replaced by the names of the
    /// registry's games.
    fn parser(registry: &Registry) -> clap::Command {
        let names: Vec<&str> = registry.games().map(|game| game.name()).collect();
        let games = names.join(" or ");
        Self::command().mut_subcommands(|command| {
            command.mut_args(|argument| match argument.get_help() {
                Some(help) => {
                    let help = help.to_string().replace("{games}", &games);
                    argument.help(help)
                }
                None => argument,
            })
        })
    }

    /// Runs the command.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        match self.command {
            Command::Run(command) => command.run(registry),
            Command::Tournament(command) => match (command.game.clone(), &command.class) {
                (Some(game), Some(_)) => run_in(&game, GameJob::League(command.into()), registry),
                _ => command.run(registry),
            },
            Command::Compare(command) => command.run(registry),
            Command::Bench(command) => {
                run_in(&command.game.clone(), GameJob::Bench(command.into()), registry)
            }
            Command::Tune(command) => command.run(registry),
            Command::Template(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(Self::parser(registry)),
            Command::List => {
                for game in registry.games() {
                    run_in(game.name(), GameJob::List, registry)?;
                }
                Ok(Exit::Done)
            }
            Command::Grade(command) => command.run(|request| {
                let game = registry.find(&request.rubric.game).context("in the rubric")?;
                run_in(game.name(), GameJob::Grade(request.into()), registry)
            }),
            Command::InGame(command) => {
                let game = match &command {
                    GameCommand::Play(command) => &command.game,
                    GameCommand::Solve(command) => &command.game,
                    GameCommand::Replay(command) => &command.game,
                    GameCommand::Check(command) => &command.game,
                };
                run_in(&game.clone(), GameJob::Command(command.into()), registry)
            }
        }
    }
}
