//! `gauntlet run`

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::options::RunArgs;
use crate::cli::playing::play;
use crate::cli::terminal::{Screen, wrapped};
use crate::report::tables;
use crate::results::{MatchupResult, Setting, Sweep, caveats};
use crate::stats::Sprt;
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
pub struct Run {
    /// nim or elephants
    game: String,

    /// A strategy from `gauntlet list`, a file, a folder or cmd:COMMAND; `label=` in front
    /// renames it
    player: String,

    /// Any players
    #[arg(value_name = "OPPONENT", default_value = "random")]
    opponents: Vec<String>,

    /// Stop once it is clear whether the player leads by ELO0 or by ELO1, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,

    #[command(flatten)]
    options: RunArgs,
}

impl Run {
    /// Plays the gauntlet, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let mut gauntlet = Tournament::gauntlet(registry, &self.game)?
            .players([self.player])
            .players(self.opponents);
        gauntlet.options.sprt = self.sprt;
        play(gauntlet, &self.options, None, present)
    }
}

fn present(rows: &[MatchupResult], screen: Screen) -> Result<()> {
    let sweeps = Sweep::all(rows);
    if sweeps.is_empty() {
        screen.heading(format_args!("{} at {}", rows[0].player(), rows[0].setting))?;
        screen.say(format_args!("\n{}", tables::matchups(rows)))?;
    }
    for (index, sweep) in sweeps.iter().enumerate() {
        if index > 0 {
            screen.say("")?;
        }
        present_sweep(sweep, screen)?;
    }
    for row in rows {
        let Some(mut outcome) = caveats::sprt_outcome(row) else { continue };
        if !sweeps.is_empty() {
            outcome = format!("At {}: {outcome}", row.setting.size_and_density());
        }
        screen.say(format_args!("\n{}", wrapped("", &outcome)))?;
    }
    Ok(())
}

fn present_sweep(sweep: &Sweep, screen: Screen) -> Result<()> {
    let (player, opponent) = (sweep.rows[0].player(), sweep.rows[0].opponent());
    let setting = Setting { sizes: None, ..sweep.rows[0].setting.clone() };
    screen.heading(format_args!("{player} against {opponent} at {setting}"))?;
    screen.say(format_args!("\n{}", tables::grid(sweep)))?;
    if let Some(hardest) = sweep.hardest().map(|row| row.setting.size_and_density()) {
        screen.say(format_args!("\nHardest for {player}: {hardest}."))?;
    }
    Ok(())
}
