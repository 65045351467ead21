//! The options that several commands share, so that each has one name and one meaning.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::{terminal, values};
use crate::classroom::Confinement;
use crate::program::TimeLimits;
use crate::referee::DealFilter;
use crate::text::numbers::Sizes;
use crate::tournament::{DealOptions, Finder, OutputPaths, Reuse, Shard};
use crate::{Density, Tournament};

/// What decides the starts and the dice.
#[derive(Args, Clone)]
#[command(next_help_heading = "Deals")]
pub struct DealArgs {
    /// Marbles or cells, drawn evenly from A..B; a list sweeps
    /// [default: nim 10..100, elephants 0..500]
    #[arg(long, value_name = "A..B", value_parser = values::sizes, value_delimiter = ',', allow_hyphen_values = true)]
    pub size: Vec<Sizes>,

    /// The chance that a cell holds an animal; a list sweeps [default: 0.5]
    #[arg(long, value_name = "P", value_parser = values::density, value_delimiter = ',', allow_hyphen_values = true)]
    pub density: Vec<Density>,

    /// `contested` keeps only the deals that whoever moves first can win [default: random]
    #[arg(long, value_enum, ignore_case = true)]
    pub deal: Option<DealFilter>,

    /// Use these starts in turn: a position a line, a table with a `position` column, or a --log
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "density", "deal"])]
    pub starts: Option<PathBuf>,

    /// The same seed gives the same games [default: 1]
    #[arg(long, value_name = "N", value_parser = values::whole_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl DealArgs {
    /// Converts these arguments to the options that the library takes.
    pub fn options(&self) -> DealOptions {
        let Self { size, density, deal, starts, seed } = self.clone();
        DealOptions { sizes: size, densities: density, kind: deal, starts, seed }
    }

    /// The words that give these deals again, unless they are listed in a file.
    pub fn words(&self) -> Vec<String> {
        let sizes = self.size.iter().map(|sizes| ("--size", sizes.to_string()));
        let densities = self.density.iter().map(|it| ("--density", it.get().to_string()));
        let deal =
            (self.deal == Some(DealFilter::Contested)).then(|| ("--deal", "contested".into()));
        let seed = self.seed.map(|seed| ("--seed", seed.to_string()));
        let options = sizes.chain(densities).chain(deal).chain(seed);
        options.flat_map(|(name, value)| [name.into(), value]).collect()
    }
}

/// How long a program may take.
#[derive(Args, Clone, Copy)]
pub struct TimeArgs {
    /// A program's time for each reply, such as 500ms
    #[arg(long, value_name = "TIME", default_value = format_time(TimeLimits::DEFAULT.per_move), value_parser = values::positive_time)]
    move_time: Duration,

    /// Its extra time for the first reply of each process
    #[arg(long, value_name = "TIME", default_value = format_time(TimeLimits::DEFAULT.to_start), value_parser = values::time)]
    start_time: Duration,
}

impl TimeArgs {
    /// The limits that these options set.
    pub fn limits(self) -> TimeLimits {
        TimeLimits { per_move: self.move_time, to_start: self.start_time }
    }

    /// Returns a finder that turns PLAYER arguments into players with these time limits.
    pub fn finder(self) -> Finder {
        Finder::new(self.limits()).notifying(terminal::note)
    }
}

/// The options that set these limits, where they are not the defaults.
pub fn limit_options(limits: TimeLimits) -> Vec<String> {
    let mut words = Vec::new();
    for (option, time, default) in [
        ("--move-time", limits.per_move, TimeLimits::DEFAULT.per_move),
        ("--start-time", limits.to_start, TimeLimits::DEFAULT.to_start),
    ] {
        if time != default {
            words.extend([option.into(), format_time(time)]);
        }
    }
    words
}

/// Formats a time as it would be typed in an option, such as `500ms`.
fn format_time(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}

/// Whether games are played out.
#[derive(Args, Clone, Copy)]
pub struct AdjudicateArgs {
    /// End each game once no legal play can change its winner; a later forfeit is not counted
    #[arg(long, overrides_with = "no_adjudicate")]
    adjudicate: bool,

    /// Play each game to its end
    #[arg(long)]
    no_adjudicate: bool,
}

impl AdjudicateArgs {
    /// Whether to adjudicate, or `None` if neither option was given.
    pub fn choice(self) -> Option<bool> {
        if self.adjudicate {
            Some(true)
        } else if self.no_adjudicate {
            Some(false)
        } else {
            None
        }
    }
}

/// Whether luck is taken out of a comparison.
#[derive(Args, Clone, Copy)]
pub struct LuckArgs {
    /// Take the luck of random's moves out, for a narrower interval [default: for programs and mcts]
    #[arg(long, overrides_with = "no_correct_luck")]
    correct_luck: bool,

    /// Go by the plain difference
    #[arg(long)]
    no_correct_luck: bool,
}

impl LuckArgs {
    /// Whether to correct for luck, or `None` if neither option was given.
    pub fn choice(self) -> Option<bool> {
        (self.correct_luck || self.no_correct_luck).then_some(self.correct_luck)
    }
}

/// How other people's code is confined.
#[derive(Args)]
pub struct SandboxArgs {
    /// Run the submissions with all of your rights
    #[arg(long)]
    no_sandbox: bool,

    /// As root, run the submissions as this user, which works without Landlock too
    #[arg(long, value_name = "USER", conflicts_with = "no_sandbox")]
    run_as: Option<String>,
}

impl SandboxArgs {
    /// The confinement that these options ask for.
    pub fn confinement(&self) -> Confinement {
        match &self.run_as {
            Some(user) => Confinement::RunAs(user.clone()),
            None if self.no_sandbox => Confinement::None,
            None => Confinement::Sandbox,
        }
    }
}

/// How much of the machine to use, and how much to say.
#[derive(Args)]
pub struct WorkArgs {
    /// Threads; they change no result [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs, allow_negative_numbers = true)]
    pub jobs: Option<usize>,

    /// Show no progress and no hints
    #[arg(short, long)]
    pub quiet: bool,
}

/// What `run` and `tournament` share.
#[derive(Args)]
pub struct RunArgs {
    /// Games a matchup, such as 5000 or 1e6 [default: 10000, or one pass of --starts]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    pub games: Option<u64>,

    /// Write the results as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Write every game and its moves as CSV
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Time each move, and write each player's times as CSV
    #[arg(long, value_name = "FILE")]
    pub timings: Option<PathBuf>,

    /// Go on from where a run with this --out stopped, or extend it to more --games
    #[arg(long, requires = "out")]
    pub resume: bool,

    /// Play only the K-th of N shares of the games, for `gauntlet merge`
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,

    #[command(flatten)]
    pub adjudicate: AdjudicateArgs,

    #[command(flatten)]
    pub time: TimeArgs,

    #[command(flatten)]
    pub work: WorkArgs,

    #[command(flatten)]
    pub deals: DealArgs,
}

impl RunArgs {
    /// The files that these options name.
    pub fn paths(&self) -> OutputPaths<'_> {
        OutputPaths {
            results: self.out.as_deref(),
            log: self.log.as_deref(),
            standings: None,
            timings: self.timings.as_deref(),
            inputs: Default::default(),
            reuse: self.resume.then_some(Reuse::Resume),
        }
    }

    /// Sets these options on a tournament.
    pub fn apply<'a>(&self, mut tournament: Tournament<'a>) -> Tournament<'a> {
        let options = &mut tournament.options;
        options.games = self.games;
        options.shard = self.shard;
        options.takes_timings = self.timings.is_some();
        options.jobs = self.work.jobs;
        options.deals = self.deals.options();
        options.limits = self.time.limits();
        options.adjudicate = self.adjudicate.choice();
        tournament
    }
}
