//! `gauntlet tournament`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::Registry;
use crate::cli::exit::Exit;
use crate::cli::options::RunArgs;
use crate::cli::playing::play;
use crate::cli::present;
use crate::results::standings;

/// Play all against all, and rank them
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet tournament --out results.csv
  gauntlet tournament nim smart first last --games 1e6")]
pub struct Tournament {
    /// nim or elephants [default: every game]
    game: Option<String>,

    /// Two or more players [default: the strategies in `gauntlet list`]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Write the ratings as CSV
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,

    #[command(flatten)]
    options: RunArgs,
}

impl Tournament {
    /// Plays the tournament, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let tournament = match &self.game {
            Some(game) => crate::Tournament::new(registry, game)?,
            None => crate::Tournament::of_every_game(registry),
        };
        play(
            tournament.players(self.players),
            &self.options,
            self.standings.as_ref(),
            |_, rows, screen| present::league(&standings::by_setting(rows), screen),
        )
    }
}
