//! `gauntlet bench`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::analysis::bench::{Measurement, Subject, measure};
use crate::cli::exit::Exit;
use crate::cli::options::{DealArgs, TimeArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{self, Screen, note};
use crate::cli::{present, values};
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Output};
use crate::game::catch_unsolvable;
use crate::referee::on_large_stack;
use crate::results::benchmark::{self, Benchmark};
use crate::strategies::Roster;
use crate::tournament::{DealtSetting, Player, examine_alone};
use crate::{Error, Game};

/// Say which of two versions is faster, on the same positions
///
/// Each player's CPU time for a move is held against the last player's. Without players, the game's own
/// move generation, perft, playouts and solver are timed.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet bench elephants new.py old.py
  gauntlet bench elephants bot.rs bot.rs@HEAD --max-ratio 1.05
  gauntlet bench elephants --size 10,64,500 --out speed.csv")]
pub struct BenchCommand {
    /// {games}
    pub game: String,

    /// Any players; the last is the baseline
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// About how long to measure in each setting; more gives narrower intervals
    #[arg(long, value_name = "TIME", default_value = "4s", value_parser = values::positive_time)]
    time: Duration,

    /// Exit with 0 only if the first player is shown to take at most this many times as long as the last
    #[arg(long, value_name = "RATIO", value_parser = values::ratio, allow_negative_numbers = true)]
    max_ratio: Option<f64>,

    /// Write the figures as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    limits: TimeArgs,

    /// Show no progress and no hints
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    deals: DealArgs,
}

impl BenchCommand {
    /// Times the players in each setting, and prints and writes the figures.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        if self.max_ratio.is_some() && self.players.len() < 2 {
            refuse!("--max-ratio needs two players\nname the new version, and then the old one");
        }
        let sweep = self.deals.options().sweep::<G>()?;
        let mut finder = self.limits.finder();
        let players = self.players.iter().map(|word| finder.find(roster, word));
        let players = players.collect::<Result<Vec<_>>>()?;
        let out = self.open_output(&players, &sweep[0])?;
        let stdout_taken = out.as_ref().is_some_and(Output::is_stdout);
        let screen = Screen { stdout_taken, quiet: self.quiet };

        let subjects = if players.is_empty() { Subject::workloads() } else { subjects_of(players) };
        let measure_all = || catch_unsolvable(|| self.measure_all(&subjects, sweep));
        let measurements = on_large_stack(measure_all)?.map_err(Error::from)??;
        let (benchmarks, still_warming): (Vec<_>, Vec<_>) =
            measurements.into_iter().map(|one| (one.benchmark, one.still_warming)).unzip();
        if let Some(out) = out {
            out.write(&benchmark::to_csv(&benchmarks))?;
        }

        if let Some(name) = still_warming.iter().flatten().next() {
            note(&format!(
                "{name} was still getting faster as it ran, so it may be faster in a long run\n\
                 a longer --time gives it longer to warm up"
            ));
        }
        if subjects.iter().any(Subject::is_program) && !subjects.iter().all(Subject::is_program) {
            screen.hint("a program's time includes reading each position and writing its move");
        }
        let shown = present::benchmarks(&benchmarks, screen);
        // The gate's answer holds even if nobody reads the tables.
        match self.max_ratio {
            Some(limit) => Ok(self.gate(&benchmarks, limit)),
            None => shown.map(|()| Exit::Done),
        }
    }

    fn open_output<G: Game>(
        &self,
        players: &[Player<G>],
        dealt: &DealtSetting<G>,
    ) -> Result<Option<Output>> {
        let mut inputs = Inputs::of(&self.deals.starts);
        // Only a file that exists can be a player's data, and finding those takes some time.
        let replaces_file = self.out.as_ref().is_some_and(|path| path.is_file());
        for player in players.iter().filter(|player| replaces_file || player.info.has_revision()) {
            inputs.files.extend(examine_alone(player, dealt)?);
        }
        let [out] = Output::open_all([(self.out.as_deref(), FileKind::BENCHMARK)], &inputs, note)?;
        Ok(out)
    }

    fn measure_all<G: Game>(
        &self,
        subjects: &[Subject<G>],
        sweep: Vec<DealtSetting<G>>,
    ) -> Result<Vec<Measurement>> {
        const STEPS: u64 = 1_000;
        let (mut bar, total) = (Bar::new(self.quiet), STEPS * sweep.len() as u64);
        let mut measurements = Vec::new();
        for (index, dealt) in (0..).zip(sweep) {
            let setting = dealt.setting.to_string();
            let progress = |share: f64| {
                bar.update(STEPS * index + (STEPS as f64 * share) as u64, total, setting.clone());
            };
            measurements.push(measure(subjects, dealt, self.time, progress)?);
        }
        Ok(measurements)
    }

    /// Says whether `--max-ratio` is met in every setting.
    fn gate(&self, benchmarks: &[Benchmark], limit: f64) -> Exit {
        for Benchmark { setting, speeds, .. } in benchmarks {
            let (Some(ratio), Some([_, low, high])) =
                (&speeds[0].ratio, speeds[0].ratio_in_words())
            else {
                continue;
            };
            if *ratio.interval.end() > limit {
                let advice = if ratio.value < limit { "\na longer --time may show it" } else { "" };
                terminal::error(&format!(
                    "--max-ratio {limit} is not met\nthe ratio is from {low} to {high} at {setting}{advice}"
                ));
                return Exit::Failed;
            }
        }
        if !self.quiet {
            note(&format!("--max-ratio {limit} is met"));
        }
        Exit::Done
    }
}

/// Names each player by its label. One that is named again, to see the machine's noise, is numbered.
fn subjects_of<G: Game>(players: Vec<Player<G>>) -> Vec<Subject<G>> {
    let name = |index: usize| {
        let label = players[index].label();
        match players[..=index].iter().filter(|other| other.label() == label).count() {
            1 => label.to_owned(),
            count => format!("{label} #{count}"),
        }
    };
    (0..players.len()).map(|index| Subject::player(name(index), players[index].clone())).collect()
}
