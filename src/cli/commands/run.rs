//! `gauntlet run`

use anyhow::Result;
use clap::Args;

use crate::cli::catalog::Catalog;
use crate::cli::exit::Exit;
use crate::cli::options::GauntletOptions;
use crate::cli::plan::{Format, Request};
use crate::cli::session::Session;
use crate::cli::terminal::{Screen, wrapped};
use crate::report::{Row, Setting, Sweep, caveats, tables};
use crate::stats::Sprt;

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
    options: GauntletOptions,
}

impl Run {
    /// Plans the matchups, and plays them.
    pub fn run(self, catalog: &Catalog) -> Result<Exit> {
        let plan = catalog.find(&self.game)?.plan(&Request {
            players: &[vec![self.player], self.opponents].concat(),
            format: Format::FirstAgainstEach,
            deals: &self.options.deals,
            games: self.options.games,
            clock: self.options.clock,
            sprt: self.sprt,
        })?;
        Session::open(plan, &self.options, None)?.conduct(present)
    }
}

fn present(rows: &[Row], screen: Screen) -> Result<()> {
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
    let setting = Setting { size: String::new(), ..sweep.rows[0].setting.clone() };
    screen.heading(format_args!("{player} against {opponent} at {setting}"))?;
    screen.say(format_args!("\n{}", tables::grid(sweep)))?;
    if let Some(hardest) = sweep.hardest().map(|row| row.setting.size_and_density()) {
        screen.say(format_args!("\nHardest for {player}: {hardest}."))?;
    }
    Ok(())
}
