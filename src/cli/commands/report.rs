//! `gauntlet report`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::present;
use crate::cli::terminal::{Screen, note};
use crate::files::Output;
use crate::grouping::group_by;
use crate::report::{html, selection};
use crate::results::{MatchupResult, ResultsFile, caveats, standings};

/// Turn results into a web page of charts, or print the standings
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet report league.csv
  gauntlet report tournament.csv sweep.csv --out report.html --charts charts")]
pub struct Report {
    /// Results files, as --out writes them
    #[arg(value_name = "CSV", required = true)]
    files: Vec<PathBuf>,

    /// The page to write; - is standard output [default: tables on the terminal]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Also write each chart into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl Report {
    /// Reads the files, and writes the page and the charts.
    pub fn run(self) -> Result<Exit> {
        let rows = self
            .files
            .iter()
            .map(|file| Ok(ResultsFile::read(file)?.rows))
            .collect::<Result<Vec<_>>>()?;
        let report = html::Report::new(rows.concat())?;
        let [out] = Output::open_all([self.out.as_ref()], &self.files, note)?;
        if let Some(folder) = &self.charts {
            for (number, chart) in (1..).zip(report.charts()) {
                let path = folder.join(format!("{number:02}-{}.svg", chart.slug()));
                Output::open(&path, note)?.write(format!("{chart}\n").as_bytes())?;
            }
        }
        out.iter().try_for_each(|out| out.write(format!("{report}\n").as_bytes()))?;
        if out.is_none() {
            print(rows.concat())?;
        }
        Ok(Exit::Done)
    }
}

fn print(rows: Vec<MatchupResult>) -> Result<()> {
    let screen = Screen { stdout_taken: false, quiet: false };
    let (comparisons, rows) = selection::split_comparisons(rows)?;
    let (comparisons, rows) = (comparisons.concat(), selection::distinct(rows)?);
    let settings: Vec<_> =
        group_by(&rows, |row| &row.setting).iter().map(|rows| selection::one_way(rows)).collect();
    present::comparisons(&comparisons, screen)?;
    if !comparisons.is_empty() && !rows.is_empty() {
        screen.say("")?;
    }
    present::league(
        &settings.iter().map(|rows| standings::rank(rows)).collect::<Vec<_>>(),
        screen,
    )?;
    for rows in [comparisons.iter().collect(), settings.concat()] {
        group_by(rows, |row| &row.setting.game)
            .iter()
            .flat_map(|rows| caveats::of_stored(rows))
            .for_each(|caveat| note(&caveat));
    }
    Ok(())
}
