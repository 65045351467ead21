//! The options that several commands share, so that each has one name and one meaning.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use super::values;
use crate::Density;
use crate::program::Clock;
use crate::referee::DealKind;

/// What decides the starts and the dice.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Deals")]
pub struct DealOptions {
    /// Marbles or cells, drawn evenly from A..B; a list sweeps
    /// [default: nim 10..100, elephants 0..500]
    #[arg(long, value_name = "A..B", value_parser = values::sizes, value_delimiter = ',', allow_hyphen_values = true)]
    pub size: Vec<RangeInclusive<usize>>,

    /// The chance that a cell holds an animal; a list sweeps [default: 0.5]
    #[arg(long, value_name = "P", value_parser = values::density, value_delimiter = ',', allow_hyphen_values = true)]
    pub density: Vec<Density>,

    /// `contested` keeps only the deals that whoever moves first can win [default: random]
    #[arg(long, value_enum, ignore_case = true)]
    pub deal: Option<DealKind>,

    /// Use these starts in turn: a position a line, or a table with a `position` column
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "density", "deal"])]
    pub starts: Option<PathBuf>,

    /// The same seed gives the same games [default: 1]
    #[arg(long, value_name = "N", value_parser = values::whole_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl DealOptions {
    /// These options, with `defaults` for those that were not given.
    pub fn or(&self, defaults: Self) -> Self {
        let mut merged = self.clone();
        if merged.size.is_empty() {
            merged.size = defaults.size;
        }
        if merged.density.is_empty() {
            merged.density = defaults.density;
        }
        Self { deal: self.deal.or(defaults.deal), seed: self.seed.or(defaults.seed), ..merged }
    }
}

/// How long a program may take.
#[derive(Args, Clone, Copy)]
pub struct ClockOptions {
    /// A program's time for each reply, such as 500ms
    #[arg(long, value_name = "TIME", default_value = typed(Clock::USUAL.per_move), value_parser = values::positive_time)]
    move_time: Duration,

    /// Its extra time for the first reply of each process
    #[arg(long, value_name = "TIME", default_value = typed(Clock::USUAL.to_start), value_parser = values::time)]
    start_time: Duration,
}

impl ClockOptions {
    /// The limits that these options set.
    pub fn clock(self) -> Clock {
        Clock { per_move: self.move_time, to_start: self.start_time }
    }

    /// The options that differ from the defaults, as they would be typed.
    pub fn arguments(self) -> Vec<String> {
        let mut arguments = Vec::new();
        for (option, time, usual) in [
            ("--move-time", self.move_time, Clock::USUAL.per_move),
            ("--start-time", self.start_time, Clock::USUAL.to_start),
        ] {
            if time != usual {
                arguments.extend([option.into(), typed(time)]);
            }
        }
        arguments
    }
}

fn typed(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}

/// How much of the machine to use, and how much to say.
#[derive(Args)]
pub struct WorkOptions {
    /// Threads; they change no result [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs, allow_negative_numbers = true)]
    jobs: Option<usize>,

    /// Show no progress and no hints
    #[arg(short, long)]
    pub quiet: bool,
}

impl WorkOptions {
    /// The number of threads.
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    /// Programs play against the clock, so each gets a core to itself, whatever `--jobs` says.
    pub fn jobs_for_programs(&self) -> usize {
        self.jobs().min(cores())
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// One of several consecutive shares of a run's pairs.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// Its share of this many pairs.
    pub fn of(self, pairs: u64) -> Range<u64> {
        let end_of =
            |number| (u128::from(pairs) * u128::from(number) / u128::from(self.count)) as u64;
        end_of(self.number - 1)..end_of(self.number)
    }

    /// Whether it is the whole run.
    pub fn is_whole(self) -> bool {
        self.count == 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}

/// What `run` and `tournament` share.
#[derive(Args)]
pub struct GauntletOptions {
    /// Games a matchup, such as 5000 or 1e6 [default: 10000, or one pass of --starts]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    pub games: Option<u64>,

    /// Write the results as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Write every game and its moves as CSV
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Go on from where a run with this --out stopped, or extend it to more --games
    #[arg(long, requires = "out")]
    pub resume: bool,

    /// Play only the K-th of N shares of the games, for `gauntlet merge`
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,

    #[command(flatten)]
    pub clock: ClockOptions,

    #[command(flatten)]
    pub work: WorkOptions,

    #[command(flatten)]
    pub deals: DealOptions,
}
