//! `gauntlet report`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::terminal::note;
use crate::files::Output;
use crate::report::html;
use crate::results::ResultsFile;

/// Turn results files into one web page of charts
#[derive(Args)]
#[command(after_help = "\
Example:
  gauntlet report tournament.csv sweep.csv --out report.html --charts charts")]
pub struct Report {
    /// Results files, as --out writes them
    #[arg(value_name = "CSV", required = true)]
    files: Vec<PathBuf>,

    /// The page to write; - is standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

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
        let [out] = Output::open_all([Some(&self.out)], &self.files, note)?;
        if let Some(folder) = &self.charts {
            for (number, chart) in (1..).zip(report.charts()) {
                let path = folder.join(format!("{number:02}-{}.svg", chart.slug()));
                Output::open(&path, note)?.write(format!("{chart}\n").as_bytes())?;
            }
        }
        out.iter().try_for_each(|out| out.write(format!("{report}\n").as_bytes()))?;
        Ok(Exit::Done)
    }
}
