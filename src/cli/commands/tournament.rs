//! `gauntlet tournament`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::catalog::{AnyGame, Catalog};
use crate::cli::exit::{Exit, refuse};
use crate::cli::options::GauntletOptions;
use crate::cli::plan::{Format, Planned, Request};
use crate::cli::session::Session;
use crate::cli::terminal::Screen;
use crate::report::{Row, standings, tables};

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
    options: GauntletOptions,
}

impl Tournament {
    /// Plans the matchups of each game, and plays them.
    pub fn run(self, catalog: &Catalog) -> Result<Exit> {
        let game = self.game.as_deref().map(|name| catalog.find(name)).transpose()?;
        if let [only] = &self.players[..] {
            refuse!(
                "a tournament needs two players or more\nadd opponents for {only}, or use `gauntlet run`"
            );
        }
        let mut plan = Vec::new();
        match game {
            Some(game) => plan = self.plan(game)?,
            None if self.options.deals.starts.is_some() => {
                refuse!(
                    "--starts holds the positions of one game\nname it: `gauntlet tournament GAME`"
                )
            }
            None => {
                for game in catalog.games() {
                    plan.extend(self.plan(game)?);
                }
            }
        }
        Session::open(plan, &self.options, self.standings.as_ref())?.conduct(present)
    }

    fn plan(&self, game: &dyn AnyGame) -> Result<Vec<Planned>> {
        let mut deals = self.options.deals.clone();
        if self.game.is_none() && game.dealing().default_density.is_none() {
            deals.density.clear();
        }
        game.plan(&Request {
            players: &self.players,
            format: Format::AllAgainstAll,
            deals: &deals,
            games: self.options.games,
            clock: self.options.clock,
            sprt: None,
        })
    }
}

fn present(rows: &[Row], screen: Screen) -> Result<()> {
    for (index, rows) in rows.chunk_by(|a, b| a.setting == b.setting).enumerate() {
        let standings = standings::rank(rows);
        screen.heading(format_args!("{}{}", if index > 0 { "\n" } else { "" }, rows[0].setting))?;
        screen.say(format_args!("\n{}", tables::standings(&standings)))?;
        screen.say(format_args!("\n{}", tables::cross_table(&standings)))?;
    }
    Ok(())
}
