//! `gauntlet report`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::present;
use crate::cli::terminal::{Screen, note, say, wrapped};
use crate::files::{FileKind, Inputs, Output, read_text};
use crate::report::html;
use crate::report::selection::{Selection, one_way};
use crate::results::benchmark::Benchmark;
use crate::results::timings::TimingsFile;
use crate::results::{ResultsFile, caveats};
use crate::text::group_by;
use crate::tournament::tune::Trace;

const SCREEN: Screen = Screen { stdout_taken: false, quiet: false };

/// Turn results into a web page of charts, or print the standings
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet report league.csv
  gauntlet report league.csv timings.csv --out report.html
  gauntlet report tournament.csv sweep.csv --out report.html --charts charts")]
pub struct ReportCommand {
    /// Results files, as --out writes them, and any files of --timings, --trace or `bench`
    #[arg(value_name = "CSV", required = true)]
    files: Vec<PathBuf>,

    /// The page to write; - is standard output [default: tables on the terminal]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Also write each chart into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl ReportCommand {
    /// Reads the files, and writes the page and the charts.
    pub fn run(self) -> Result<Exit> {
        let (mut files, mut timings, mut traces) = (Vec::new(), Vec::new(), Vec::new());
        let mut benchmarks = Vec::new();
        for path in &self.files {
            let (text, name) = (read_text(path)?, path.display().to_string());
            if let Some(file) = TimingsFile::parse(&text, &name)? {
                timings.push(file);
            } else if let Some(more) = Benchmark::parse(&text, &name)? {
                benchmarks.extend(more);
            } else if let Some(trace) = Trace::parse(&text, &name)? {
                traces.push(trace);
            } else {
                files.push(ResultsFile::parse(&text, name)?);
            }
        }
        for file in &timings {
            file.add_to(files.iter_mut().flat_map(|file| &mut file.rows))?;
        }
        let selection = Selection::of(&files)?;
        let report = html::Report::new(&selection, &traces, &benchmarks);

        let inputs = Inputs::of(&self.files);
        let [out] = Output::open_all([(self.out.as_deref(), FileKind::REPORT)], &inputs, note)?;
        if let Some(folder) = &self.charts {
            for (number, chart) in (1..).zip(report.charts()) {
                let path = folder.join(format!("{number:02}-{}.svg", chart.slug()));
                Output::open(&path, FileKind::CHART, &inputs, note)?
                    .write(format!("{chart}\n").as_bytes())?;
            }
        }
        match out {
            Some(out) => out.write(format!("{report}\n").as_bytes())?,
            None => {
                print(&selection)?;
                present::benchmarks(&benchmarks, SCREEN)?;
                for trace in &traces {
                    say(wrapped(
                        "",
                        &format!(
                            "{} --out FILE draws its candidates.",
                            html::search_in_words(trace)
                        ),
                    ))?;
                }
            }
        }
        Ok(Exit::Done)
    }
}

/// Prints the comparisons, the standings of each setting, and then the caveats about both.
fn print(selection: &Selection) -> Result<()> {
    let comparisons = selection.comparisons();
    let settings: Vec<_> = group_by(&selection.matchups, |row| &row.setting)
        .iter()
        .map(|rows| one_way(rows))
        .collect();

    for (index, group) in comparisons.iter().enumerate() {
        present::comparisons(group, SCREEN)?;
        if index + 1 < comparisons.len() || !settings.is_empty() {
            SCREEN.say("")?;
        }
    }
    present::league(&settings, SCREEN)?;

    let compared_rows = comparisons.iter().flatten().flat_map(|comparison| comparison.rows());
    for rows in [compared_rows.collect(), settings.concat()] {
        for rows_of_game in group_by(rows, |row| &row.setting.game) {
            for caveat in caveats::of_stored(&rows_of_game) {
                note(&caveat);
            }
        }
    }
    Ok(())
}
