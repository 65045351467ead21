//! `gauntlet compare`

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::options::RunArgs;
use crate::cli::playing::play;
use crate::cli::present;
use crate::stats::Sprt;
use crate::{Registry, Tournament};

/// Say which of two versions is better, and where they part
///
/// Both meet the same opponent, on the same deals and with the same dice, which takes far fewer games
/// than two runs would. Games are adjudicated, unless --no-adjudicate is given.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet compare elephants new.py old.py
  gauntlet compare elephants hunter perfect --against random --against greedy --games 1e5
  gauntlet compare nim bot.py:0.9 bot.py:0.8 --sprt 0%,0.5% --games 1e6")]
pub struct Compare {
    /// nim or elephants
    game: String,

    /// The new version: any player
    new: String,

    /// The old version, which is the baseline
    old: String,

    /// An opponent for both; it can be repeated [default: random]
    #[arg(long, value_name = "PLAYER", allow_hyphen_values = true)]
    against: Vec<String>,

    /// Stop once it is clear whether NEW leads by LOW or by HIGH points, such as 0%,0.5%
    #[arg(long, value_name = "LOW%,HIGH%", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,

    #[command(flatten)]
    options: RunArgs,
}

impl Compare {
    /// Plays the comparison, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let mut comparison = Tournament::comparison(registry, &self.game, &self.new, &self.old)?
            .players(self.against);
        comparison.options.sprt = self.sprt;
        play(self.options.apply(comparison).plan()?, &self.options, None, |run, rows, screen| {
            present::comparisons(rows, screen)?;
            present::divergences(run, screen)
        })
    }
}
