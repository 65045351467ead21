//! `gauntlet tune`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::options::{AdjudicateArgs, DealArgs, TimeArgs, WorkArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{self, Screen, wrapped};
use crate::cli::{incidents, present, values};
use crate::error::refuse;
use crate::files::Output;
use crate::platform::host;
use crate::platform::shell;
use crate::results::writer;
use crate::run::Run;
use crate::text::{escape_controls, grouped};
use crate::tune::Tuning;
use crate::{Parameter, Progress, Registry, Tournament};

/// Search for the arguments with which a player wins most
///
/// The player gets the parameters as arguments, in the order given. The result is then compared with
/// the middle of the ranges, on deals that the search never saw. Games are adjudicated, unless
/// --no-adjudicate is given.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet tune nim bot.py --param care=0..1 --param depth=1..8 --whole depth
  gauntlet tune elephants hunter --param C=-1..2 --param P=0..1.5 --games 2e7")]
pub struct Tune {
    /// nim or elephants
    game: String,

    /// A player that takes arguments; any that it is given here come first
    player: String,

    /// A parameter and its range, such as weight=0..2; repeat it for each one
    #[arg(long, value_name = "NAME=LOW..HIGH", required = true, value_parser = values::parameter)]
    param: Vec<Parameter>,

    /// Try only whole numbers for this parameter
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    whole: Vec<String>,

    /// The opponent
    #[arg(long, value_name = "PLAYER", default_value = "random", allow_hyphen_values = true)]
    against: String,

    /// The whole budget, of which a fifth confirms the result [default: 300000]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// Write the closing comparison as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    adjudicate: AdjudicateArgs,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    deals: DealArgs,
}

impl Tune {
    /// Searches, confirms, and prints the player to paste.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let parameters = self.parameters()?;
        let mut tournament =
            Tournament::new(registry, &self.game)?.players([&self.player, &self.against]);
        let options = &mut tournament.options;
        (options.games, options.jobs, options.adjudicate) =
            (self.games, self.work.jobs, self.adjudicate.choice());
        (options.deals, options.limits) = (self.deals.options(), self.time.limits());
        let mut tuning = Tuning::new(&tournament, &parameters)?;
        let [out] = Output::open_all([self.out.as_ref()], &tuning.files()?, terminal::note)?;
        let screen = Screen {
            stdout_taken: out.as_ref().is_some_and(Output::is_stdout),
            quiet: self.work.quiet,
        };

        host::defer_interrupts();
        let (mut bar, mut dropped) = (Bar::new(screen.quiet), Dropped::default());
        let mut watch = |progress: &Progress| {
            bar.update(progress.games_played(), progress.games_planned(), "tuning".into());
            ControlFlow::Continue(())
        };
        let searched = tuning.search(&mut watch, |run| dropped.add(run));
        let (values, player) = tuning.best();
        let is_done = matches!(searched, Ok(ControlFlow::Continue(())));
        let confirmed = is_done.then(|| tuning.confirm(&player, watch)).transpose();
        drop(bar);
        dropped.report();
        let _ = searched?;

        let confirmed = confirmed?.filter(|run| run.is_finished);
        if let Some(run) = &confirmed {
            out.iter().try_for_each(|out| out.write(&writer::to_csv(&run.plan.results)))?;
            present_confirmation(run, screen)?;
        }
        present_values(&parameters, &values, &player, confirmed.is_some(), screen)?;
        Ok(confirmed
            .map_or(Exit::Interrupted, |run| Exit::failed_if(run.plan.results[0].withdrawn)))
    }

    fn parameters(&self) -> Result<Vec<Parameter>> {
        let mut parameters = self.param.clone();
        for (index, Parameter { name, .. }) in self.param.iter().enumerate() {
            if self.param[..index].iter().any(|earlier| earlier.name == *name) {
                refuse!("two parameters are called '{name}'");
            }
        }
        for name in &self.whole {
            match parameters.iter_mut().find(|parameter| parameter.name == *name) {
                Some(parameter) => parameter.is_whole = true,
                None => refuse!("--whole names '{name}', but no --param has that name"),
            }
        }
        Ok(parameters)
    }
}

/// The candidates that were withdrawn.
#[derive(Default)]
struct Dropped {
    count: u64,
    first: Option<String>,
}

impl Dropped {
    fn add(&mut self, run: &Run) {
        for (index, incidents) in run.incidents.iter().enumerate() {
            let Some(withdrawal) = &incidents.withdrawal else { continue };
            let fault = incidents.first_forfeits[withdrawal.role].as_ref();
            let fault = fault.map(|forfeit| {
                format!("\n{}", forfeit.fault.describe(forfeit.side, &forfeit.position))
            });
            let word = &run.plan.players[index][withdrawal.role].word;
            self.count += 1;
            self.first.get_or_insert(format!(
                "the first was {word}, which {}{}",
                withdrawal.reason,
                fault.unwrap_or_default()
            ));
        }
    }

    fn report(&self) {
        if let Some(first) = &self.first {
            terminal::note(&format!(
                "{} of the candidates could not play, and ranked last\n{first}",
                grouped(self.count)
            ));
        }
    }
}

fn present_confirmation(run: &Run, screen: Screen) -> Result<()> {
    present::comparisons(&run.plan.results, screen)?;
    incidents::report(run, screen)?;
    if run.plan.results[0].difference_interval().is_some_and(|interval| *interval.start() <= 0.0) {
        let text = "Tuning gained nothing that could be shown over the middle of the ranges. A larger --games finds smaller gains.";
        screen.say(format_args!("\n{}", wrapped("", text)))?;
    }
    Ok(())
}

fn present_values(
    parameters: &[Parameter],
    values: &[f64],
    player: &str,
    is_confirmed: bool,
    screen: Screen,
) -> Result<()> {
    screen.say(if is_confirmed {
        "\nThe best values found:"
    } else {
        "The best values so far, which are not confirmed:"
    })?;
    for (parameter, &value) in parameters.iter().zip(values) {
        let remark = if parameter.is_at_bound(value) {
            "  (at its bound: a wider range may do better)"
        } else {
            ""
        };
        screen.say(format_args!("  {} = {value}{remark}", escape_controls(&parameter.name)))?;
    }
    Ok(screen.say(format_args!("\nThe tuned player: {}", shell::join(&[player])))?)
}
