//! `gauntlet tournament`

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};

use crate::cli::exit::Exit;
use crate::cli::options::{RunArgs, SandboxArgs};
use crate::cli::playing::play;
use crate::cli::{present, terminal};
use crate::grade::{League, Secrets};
use crate::results::standings;
use crate::run::Finder;
use crate::{Game, Registry};

/// Play all against all, and rank them
#[derive(Args)]
#[command(group = ArgGroup::new("confinement").args(["no_sandbox", "run_as"]).requires("class"))]
#[command(after_help = "\
Examples:
  gauntlet tournament --out results.csv
  gauntlet tournament nim smart first last --games 1e6
  gauntlet tournament elephants --class submissions --games 200 --out league.csv")]
pub struct Tournament {
    /// nim or elephants [default: every game]
    pub game: Option<String>,

    /// Two or more players [default: the strategies in `gauntlet list`]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Let every team of a class play too, in a sandbox
    #[arg(long, value_name = "PATH", requires = "game")]
    pub class: Option<PathBuf>,

    #[command(flatten)]
    sandbox: SandboxArgs,

    /// Write the ratings as CSV
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,

    #[command(flatten)]
    options: RunArgs,
}

impl Tournament {
    /// Plays the tournament, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        self.play(registry, &[], Finder::new(self.options.time.limits()))
    }

    /// Like [`run`](Self::run), with the teams of `--class` before the other players.
    pub fn run_class<G: Game>(self, registry: &Registry) -> Result<Exit> {
        let (class, options) = (self.class.clone().unwrap_or_default(), &self.options);
        let outputs = [&options.out, &options.log, &self.standings].into_iter().flatten();
        let secrets = Secrets::new(&class, &options.deals.starts, outputs);
        let confinement = (&self.sandbox.confinement(), &secrets);
        let League { labels, finder, copies: _kept } = League::prepare(
            registry.roster::<G>(),
            &class,
            confinement,
            options.time.limits(),
            terminal::note,
        )?;
        self.play(registry, &labels, finder)
    }

    fn play(&self, registry: &Registry, teams: &[String], finder: Finder) -> Result<Exit> {
        let tournament = match &self.game {
            Some(game) => crate::Tournament::new(registry, game)?,
            None => crate::Tournament::of_every_game(registry),
        };
        let plan = self
            .options
            .apply(tournament.players(teams).players(&self.players))
            .plan_with(finder)?;
        play(plan, &self.options, self.standings.as_ref(), |_, rows, screen| {
            present::league(&standings::by_setting(rows), screen)
        })
    }
}
