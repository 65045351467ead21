//! `gauntlet tournament`

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};

use crate::classroom::{League, Secrets};
use crate::cli::exit::Exit;
use crate::cli::options::{RunArgs, SandboxArgs};
use crate::cli::playing::play;
use crate::cli::{present, terminal};
use crate::files::Inputs;
use crate::text::group_by;
use crate::tournament::{Finder, Procedure, Reuse};
use crate::{Game, Registry, Tournament};

/// Play all against all, and rank them
#[derive(Args)]
#[command(group = ArgGroup::new("confinement").args(["no_sandbox", "run_as"]).requires("class"))]
#[command(after_help = "\
Examples:
  gauntlet tournament --out results.csv
  gauntlet tournament nim smart first last --games 1e6
  gauntlet tournament elephants --class submissions --games 200 --out league.csv")]
pub struct TournamentCommand {
    /// {games} [default: every game]
    pub game: Option<String>,

    /// Two or more players [default: the strategies in `gauntlet list`]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Let every team of a class play too, in a sandbox
    #[arg(long, value_name = "PATH", requires = "game")]
    pub class: Option<PathBuf>,

    /// The class's list of submissions, as `grade --list --out FILE` writes it
    #[arg(long, value_name = "FILE", requires = "class")]
    submissions: Option<PathBuf>,

    #[command(flatten)]
    sandbox: SandboxArgs,

    /// Write the ratings as CSV
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,

    /// Play only the matchups of new or changed players, and keep the rest of --out
    #[arg(long, requires = "out", conflicts_with = "resume")]
    update: bool,

    #[command(flatten)]
    options: RunArgs,
}

impl TournamentCommand {
    /// Plays the tournament, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        self.play(registry, &[], self.options.time.finder())
    }

    /// Like [`run`](Self::run), with the teams of `--class` before the other players.
    pub fn run_class<G: Game>(self, registry: &Registry) -> Result<Exit> {
        let class = self.class.clone().unwrap_or_default();
        let options = &self.options;
        let outputs =
            [&options.out, &options.log, &options.timings, &self.standings].into_iter().flatten();
        let secrets =
            Secrets::new(&class, options.deals.starts.iter().chain(&self.submissions), outputs);
        let confinement = (&self.sandbox.confinement(), &secrets);
        // Binding `copies` keeps the teams' files alive until the tournament is over.
        let League { labels, finder, copies: _kept } = League::prepare(
            registry.roster::<G>(),
            (&class, self.submissions.as_deref()),
            confinement,
            options.time.limits(),
            terminal::note,
        )?;
        self.play(registry, &labels, finder)
    }

    fn play(&self, registry: &Registry, teams: &[String], finder: Finder) -> Result<Exit> {
        let tournament = match &self.game {
            Some(game) => Tournament::new(registry, game)?,
            None => Tournament::of_every_game(registry),
        };
        let procedure = Procedure { is_class: self.class.is_some(), ..Procedure::default() };
        let run = (tournament.players(teams).players(&self.players), procedure, finder);
        let mut paths = self.options.paths();
        paths.standings = self.standings.as_deref();
        paths.inputs = Inputs { class: self.class.clone(), ..Inputs::of(&self.submissions) };
        if self.update {
            paths.reuse = Some(Reuse::Update);
        }
        play(run, &self.options, &paths, |_, rows, screen| {
            present::league(&group_by(rows, |row| &row.setting), screen)
        })
    }
}
