//! `gauntlet run`

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::options::RunArgs;
use crate::cli::playing::play;
use crate::cli::present;
use crate::results::stats::Sprt;
use crate::tournament::Procedure;
use crate::{Registry, Tournament};

/// Play one player against each opponent
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet run nim smart
  gauntlet run elephants new=bot.py 'old=cmd:node old.js' --move-time 200ms
  gauntlet run elephants perfect first last --games 1e5 --out results.csv
  gauntlet run elephants first --size 20..40 --deal contested --log games.csv
  gauntlet run elephants greedy --size 0..10,0..100,0..500 --density 0.1,0.3,0.5
  gauntlet run elephants sloppy:0.1 sloppy:0.2 --sprt 0,10")]
pub struct RunCommand {
    /// {games}
    game: String,

    /// A strategy from `gauntlet list`, a file, a folder or cmd:COMMAND; `label=` in front
    /// renames it, and `:1,2` behind passes arguments
    player: String,

    /// Any players
    #[arg(value_name = "OPPONENT", default_value = "random")]
    opponents: Vec<String>,

    /// Stop once it is clear whether the player leads by LOW or by HIGH: in Elo, such as 0,10, or in
    /// points of win rate above 50%, such as 0%,1%
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,

    #[command(flatten)]
    options: RunArgs,
}

impl RunCommand {
    /// Plays the gauntlet, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let mut gauntlet = Tournament::gauntlet(registry, &self.game)?
            .players([self.player])
            .players(self.opponents);
        gauntlet.options.sprt = self.sprt;
        let run = (gauntlet, Procedure::default(), self.options.time.finder());
        play(run, &self.options, &self.options.paths(), |_, rows, screen| {
            present::gauntlet(rows, screen)
        })
    }
}
