//! The options of `gauntlet tune`, and the steps of a search.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::best_values::{BestValues, Outcome};
use super::withdrawn::WithdrawnCandidates;
use crate::cli::exit::Exit;
use crate::cli::options::{AdjudicateArgs, DealArgs, LuckArgs, TimeArgs, WorkArgs, limit_options};
use crate::cli::progress::Bar;
use crate::cli::terminal::{self, Screen};
use crate::cli::values;
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Output, read_text};
use crate::platform::{host, shell};
use crate::results::writer;
use crate::tournament::replace_unless_edited;
use crate::tournament::tune::{Trace, Tuning};
use crate::{Parameter, Progress, Registry, Tournament};

/// Search for the arguments with which a player wins most
///
/// The player gets the parameters as arguments, in the order given or in place of {NAME}. The result
/// is then compared with --baseline, on deals that the search never saw. Games are adjudicated,
/// unless --no-adjudicate is given.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet tune nim bot.py --param care=0..1 --param depth=1..8 --whole depth --baseline bot.py:0.9,4
  gauntlet tune nim 'bot.py:--eps={eps},--mode={mode}' --param eps=1e-6..1 --log-scale eps --param mode=slow,fast
  gauntlet tune elephants hunter --param C=-1..2 --param P=0..1.5 --games 2e7 --trace trace.csv")]
pub struct TuneCommand {
    /// {games}
    game: String,

    /// A player that takes arguments; any that it is given here come first
    player: String,

    /// A parameter and its range or choices, such as weight=0..2 or mode=slow,fast; repeat it for each one
    #[arg(long, value_name = "NAME=LOW..HIGH", required = true, value_parser = values::parameter)]
    param: Vec<Parameter>,

    /// Try only whole numbers for this parameter
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    whole: Vec<String>,

    /// Try each decade of this parameter's range as often as the next
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    log_scale: Vec<String>,

    /// The player to beat, such as the one with your present values [default: the middle of the ranges]
    #[arg(long, value_name = "PLAYER", allow_hyphen_values = true)]
    baseline: Option<String>,

    /// An opponent; with several, the search goes by the mean win rate [default: random]
    #[arg(long, value_name = "PLAYER", allow_hyphen_values = true)]
    against: Vec<String>,

    /// The whole budget, of which a fifth confirms the result [default: 300000]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// Write the closing comparison as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write every candidate and its counts as CSV, after each round
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Go on from the rounds in --trace, with the same or a larger --games
    #[arg(long, requires = "trace")]
    resume: bool,

    #[command(flatten)]
    luck: LuckArgs,

    #[command(flatten)]
    adjudicate: AdjudicateArgs,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    deals: DealArgs,
}

impl TuneCommand {
    /// Searches for the best values, confirms them on fresh deals, and prints the tuned player.
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let parameters = self.parameters()?;
        let tournament = self.tournament(registry)?;
        let mut tuning = Tuning::new(&tournament, &parameters, self.time.finder())?;
        tuning.trace.command = self.for_trace();
        let inputs = Inputs::of(tuning.find_players(self.out.is_some() || self.trace.is_some())?);
        let paths =
            [(self.out.as_deref(), FileKind::RESULTS), (self.trace.as_deref(), FileKind::TRACE)];
        let [out, trace] = Output::open_all(paths, &inputs, terminal::note)?;
        let stdout_taken = out.iter().chain(&trace).any(Output::is_stdout);
        let screen = Screen { stdout_taken, quiet: self.work.quiet };
        if let Some(trace) = &trace {
            self.prepare_trace(trace, &mut tuning)?;
        }
        for name in parameters.iter().filter(|one| one.wants_log_scale()).map(|one| &one.name) {
            screen.hint(&format!(
                "the range of {name} spans decades, and its small values will hardly be tried\n\
                 --log-scale {name} tries each decade alike"
            ));
        }

        host::defer_interrupts();
        let mut bar = Bar::new(screen.quiet);
        let mut withdrawn = WithdrawnCandidates::default();
        let mut watch = |progress: &Progress| {
            bar.update(progress.games_played(), progress.games_planned(), "tuning".into());
            ControlFlow::Continue(())
        };
        let names = tuning.trace.names.clone();
        let save =
            |so_far: &Trace| trace.as_ref().map_or(Ok(()), |file| file.write(&so_far.to_csv()));
        let searched =
            tuning.search(&mut watch, |run, round| withdrawn.add(run, round, &names), save);
        let confirmation = searched.and_then(|flow| match flow {
            ControlFlow::Continue(()) => tuning.confirm(watch),
            ControlFlow::Break(()) => Ok(tuning.unconfirmed()),
        });

        // The withdrawals are reported before any error is returned, since they may explain it.
        drop(bar);
        withdrawn.report();
        let confirmation = &confirmation?;
        let has_baseline = self.baseline.is_some();
        let mut best =
            BestValues { parameters: &parameters, confirmation, has_baseline, is_idle: Vec::new() };
        let Some(run) = &confirmation.run else {
            if let Some(trace) = trace.filter(|trace| trace.existing().is_some()) {
                terminal::note(&format!(
                    "the finished rounds are in {trace}; add --resume to go on"
                ));
            }
            if !tuning.has_candidates() {
                screen.say("No round was finished, so there are no values yet.")?;
                return Ok(Exit::Interrupted);
            }
            return best.present_unconfirmed(screen);
        };
        let outcome = best.outcome(run);
        tuning.conclude(confirmation, matches!(outcome, Outcome::Gain), best.answer(run, &outcome));
        save(&tuning.trace)?;
        if let Some(out) = out {
            replace_unless_edited(&out);
            out.write(&writer::to_csv(&run.plan.results()))?;
        }
        best.is_idle = tuning.find_idle_parameters(&confirmation.values)?;
        best.present(run, &outcome, screen)
    }

    /// This command without its budget, its files, and the options that do not affect its result.
    fn for_trace(&self) -> String {
        let mut words =
            vec!["gauntlet".into(), "tune".into(), self.game.clone(), self.player.clone()];
        let mut add = |option: &str, values: &[String]| {
            words.extend(values.iter().flat_map(|value| [format!("--{option}"), value.clone()]));
        };
        add("param", &Vec::from_iter(self.param.iter().map(Parameter::as_typed)));
        add("whole", &self.whole);
        add("log-scale", &self.log_scale);
        add("baseline", self.baseline.as_slice());
        add("against", &self.against);
        words.extend(self.deals.words());
        words.extend(limit_options(self.time.limits()));
        for (name, choice) in
            [("adjudicate", self.adjudicate.choice()), ("correct-luck", self.luck.choice())]
        {
            words.extend(choice.map(|is_on| format!("--{}{name}", if is_on { "" } else { "no-" })));
        }
        shell::join(&words)
    }

    /// Resumes from the file of `--trace`, if that is asked for.
    fn prepare_trace(&self, trace: &Output, tuning: &mut Tuning) -> Result<()> {
        if trace.file().is_none() {
            refuse!("--trace is written anew after each round, so it must name a file");
        }
        if !self.resume {
            return Ok(());
        }
        let Some(path) = trace.existing() else {
            terminal::note(&format!("there is no {trace} to resume, so the search starts afresh"));
            return Ok(());
        };
        let earlier = Trace::parse(&read_text(path)?, &trace.to_string())?;
        let earlier = earlier
            .with_context(|| format!("{trace} is no trace: it has no `candidate` column"))?;
        trace.allow_replacing();
        if std::fs::read(path)? != earlier.to_csv() {
            trace.keep("was edited, and is written anew");
        }
        tuning.resume(earlier).with_context(|| format!("cannot resume from {trace}"))
    }

    /// The matchup that is tuned, with the options of this command.
    fn tournament<'a>(&self, registry: &'a Registry) -> Result<Tournament<'a>> {
        let mut tournament =
            Tournament::new(registry, &self.game)?.players([&self.player]).players(&self.against);
        let options = &mut tournament.options;
        options.games = self.games;
        options.correct_luck = self.luck.choice();
        options.jobs = self.work.jobs;
        options.adjudicate = self.adjudicate.choice();
        options.deals = self.deals.options();
        options.limits = self.time.limits();
        Ok(match &self.baseline {
            Some(baseline) => tournament.baseline(baseline),
            None => tournament,
        })
    }

    /// The parameters of `--param`, as `--whole` and `--log-scale` mark them.
    fn parameters(&self) -> Result<Vec<Parameter>> {
        let mut parameters = self.param.clone();
        for (index, Parameter { name, .. }) in self.param.iter().enumerate() {
            if self.param[..index].iter().any(|earlier| earlier.name == *name) {
                refuse!("two parameters are called '{name}'");
            }
        }
        for (option, names) in [("--whole", &self.whole), ("--log-scale", &self.log_scale)] {
            if let Some(name) =
                names.iter().find(|name| parameters.iter().all(|one| one.name != **name))
            {
                refuse!("{option} names '{name}', but no --param has that name");
            }
        }
        for parameter in &mut parameters {
            parameter.is_whole |= self.whole.contains(&parameter.name);
            parameter.is_log_scale = self.log_scale.contains(&parameter.name);
        }
        Ok(parameters)
    }
}
