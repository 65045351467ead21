//! `gauntlet merge`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::files::{FileKind, Inputs, Output};
use crate::results::merge::{Merged, merge};
use crate::results::{ResultsFile, standings, writer};
use crate::tournament::replace_unless_edited;

/// Join the shards of a run into the results of the whole
#[derive(Args)]
#[command(after_help = "\
Example:
  gauntlet merge shards/*.csv --out results.csv")]
pub struct MergeCommand {
    /// The results file of each shard, in any order
    #[arg(value_name = "CSV", required = true)]
    files: Vec<PathBuf>,

    /// Where to write the results; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,

    /// Write the ratings as CSV
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,
}

impl MergeCommand {
    /// Joins the files, and writes the result.
    pub fn run(self) -> Result<Exit> {
        let files = self.files.iter().map(|file| ResultsFile::read(file)).collect::<Result<_>>()?;
        let Merged { rows, notes } = merge(files)?;
        for note in notes {
            terminal::note(&note);
        }

        let [out, ratings] = Output::open_all(
            [
                (Some(&self.out), FileKind::RESULTS),
                (self.standings.as_deref(), FileKind::STANDINGS),
            ],
            &Inputs::of(&self.files),
            terminal::note,
        )?;
        if let Some(out) = &out {
            replace_unless_edited(out);
            out.write(&writer::to_csv(&rows))?;
        }
        if let Some(ratings) = &ratings {
            ratings.write(&standings::to_csv(&rows))?;
        }

        for row in rows.iter().filter(|row| row.withdrawn) {
            let (player, opponent) = (row.player(), row.opponent());
            terminal::error(&format!("{player} against {opponent} was withdrawn in a shard"));
        }
        Ok(Exit::failed_if(rows.iter().any(|row| row.withdrawn)))
    }
}
