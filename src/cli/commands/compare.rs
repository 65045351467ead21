//! `gauntlet compare`

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::options::{LuckArgs, RunArgs};
use crate::cli::playing::play;
use crate::cli::{present, terminal, values};
use crate::error::refuse;
use crate::results::comparison::Comparison;
use crate::results::requirement::shortfall;
use crate::results::stats::Sprt;
use crate::text::first_few;
use crate::tournament::{Entry, Procedure, Run};
use crate::{Registry, Tournament};

const SHORTFALLS_SHOWN: usize = 5;

/// Say which of two versions is better, and where they part
///
/// Both meet the same opponent, on the same deals and with the same dice, which takes far fewer games
/// than two runs would. Games are adjudicated, unless --no-adjudicate is given.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet compare elephants new.py old.py
  gauntlet compare elephants new.py old.py --require -0.5%
  gauntlet compare elephants hunter perfect --against random --against greedy --games 1e5
  gauntlet compare nim bot.py:0.9 bot.py:0.8 --sprt 0%,0.5% --games 1e6")]
pub struct CompareCommand {
    /// {games}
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

    /// Exit with 0 only if NEW is shown to lead by at least this, such as -0.5% or 0%, and forfeits
    /// no more than OLD; with --sprt, only on H1, and LOW must be at least this
    #[arg(long, value_name = "LEAD%", allow_hyphen_values = true, conflicts_with = "shard", value_parser = values::lead)]
    require: Option<f64>,

    #[command(flatten)]
    luck: LuckArgs,

    #[command(flatten)]
    options: RunArgs,
}

impl CompareCommand {
    /// Plays the comparison, and prints it.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        if let (Some(lead), Some(sprt)) = (self.require, self.sprt)
            && lead > sprt.low
        {
            refuse!(
                "with --sprt the verdict decides, and these bounds cannot show a lead of {lead}%\n\
                 to require that lead, make it the lower bound: --sprt {lead}%,{}%",
                (100.0 * lead + 50.0).round() / 100.0
            );
        }
        let mut comparison = Tournament::comparison(registry, &self.game, &self.new, &self.old)?
            .players(self.against);
        comparison.options.sprt = self.sprt;
        comparison.options.correct_luck = self.luck.choice();
        let run = (comparison, Procedure::default(), self.options.time.finder());
        // A run that ends before it is presented has shown nothing.
        let mut shortfalls = vec!["the games were not finished".to_owned()];
        let exit = play(run, &self.options, &self.options.paths(), |run, _, screen| {
            if let Some(least_lead) = self.require {
                shortfalls = shortfalls_of(run, least_lead);
            }
            present::comparisons_of(run, screen)?;
            present::divergences(run, screen)
        })?;
        let Some(least_lead) = self.require.filter(|_| exit != Exit::Interrupted) else {
            return Ok(exit);
        };
        let gate = match self.sprt {
            Some(_) => "--require, by the test's verdict,".into(),
            None => format!("--require {least_lead}%"),
        };
        if !shortfalls.is_empty() {
            let reasons = first_few(shortfalls.into_iter(), SHORTFALLS_SHOWN);
            terminal::error(&format!("{gate} is not met\n{reasons}"));
            return Ok(Exit::Failed);
        }
        if exit == Exit::Done && !self.options.work.quiet {
            terminal::note(&format!("{gate} is met"));
        }
        Ok(exit)
    }
}

/// Why each of the run's comparisons falls short of `--require`, for those that do.
fn shortfalls_of(run: &Run, least_lead: f64) -> Vec<String> {
    let comparisons = run.plan.entries.iter().filter_map(Entry::comparison);
    let reason = |comparison: Comparison| {
        let (opponent, setting) = (comparison.new.opponent(), comparison.new.setting());
        Some(format!("{}, against {opponent} at {setting}", shortfall(comparison, least_lead)?))
    };
    comparisons.filter_map(reason).collect()
}
