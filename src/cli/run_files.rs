//! The files of `run` and `tournament`: results, checkpoints, log and standings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::options::{GauntletOptions, Shard};
use super::saving::{Checkpointed, open_outputs};
use super::terminal::{self, Screen};
use crate::files::{Journal, Output};
use crate::report::joining::{self, Part};
use crate::report::{Row, log, reader, results, standings};

/// The outputs that the options name.
pub struct RunFiles {
    out: Option<Checkpointed>,
    log: Option<Journal>,
    standings: Option<Output>,
    pub screen: Screen,
}

impl RunFiles {
    /// Checks that all can be written. With `--resume`, it fills in what `rows` have played.
    pub fn open(
        options: &GauntletOptions,
        standings: Option<&PathBuf>,
        inputs: &[&PathBuf],
        rows: &mut [Row],
    ) -> Result<Self> {
        let [out, log, standings] =
            open_outputs([options.out.as_ref(), options.log.as_ref(), standings], inputs)?;
        let screen = Screen::beside([&out, &log, &standings], options.work.quiet);
        let out = out.map(Checkpointed::new);
        let is_resumed = match &out {
            Some(out) if options.resume => resume(out, rows, options.shard)?,
            Some(out) => out.start_afresh().map(|()| false)?,
            None => false,
        };
        let was_finished = !out.as_ref().is_some_and(Checkpointed::is_unfinished);
        let log = log.map(|log| open_log(log, rows, was_finished, is_resumed)).transpose()?;
        Ok(Self { out, log, standings, screen })
    }

    /// Whether games are to be written down.
    pub fn has_log(&self) -> bool {
        self.log.is_some()
    }

    /// Appends some of a matchup's games to the log.
    pub fn log(&mut self, matchup: usize, lines: &[u8]) -> Result<()> {
        self.log.iter_mut().try_for_each(|journal| journal.append(matchup, lines))
    }

    /// Saves the rows so far beside `--out`.
    pub fn checkpoint(&self, rows: &[Row]) -> Result<()> {
        self.out.iter().try_for_each(|out| out.checkpoint(&results::to_csv(rows)))
    }

    /// See [`Checkpointed::how_to_resume`].
    pub fn how_to_resume(&self) -> String {
        self.out.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default()
    }

    /// Writes all that can be written, and returns the first failure.
    pub fn finish(&mut self, rows: &[Row]) -> Result<()> {
        let logged = self.log.take().map_or(Ok(()), Journal::finish);
        let saved = self.out.iter().try_for_each(|out| out.finish(&results::to_csv(rows)));
        let ranked = self.standings.iter().try_for_each(|out| out.write(&standings::to_csv(rows)));
        saved.and(logged).and(ranked)
    }
}

/// Returns whether there was anything to go on from.
fn resume(out: &Checkpointed, rows: &mut [Row], shard: Shard) -> Result<bool> {
    let Some((file, path)) = out.resume_from()? else { return Ok(false) };
    let saved = Part { name: file.to_string(), rows: reader::read(path)? };
    let tallies = joining::resume(rows, |row| shard.of(row.total_games / 2), &saved)?;
    rows.iter_mut().zip(tallies).for_each(|(row, tally)| row.tally = tally);
    keep_if_edited(file, &fs::read(path)?, &saved.rows)?;
    Ok(true)
}

/// The results are written anew, which would drop any column or remark that was added to them.
fn keep_if_edited(file: &Output, content: &[u8], rows: &[Row]) -> Result<()> {
    if let Some(copy) = file.old().filter(|_| content != results::to_csv(rows)) {
        copy.write(content)?;
        terminal::note(&format!("{file} was edited, and is written anew; {copy} keeps the edits"));
    }
    Ok(())
}

fn open_log(log: Output, rows: &[Row], was_finished: bool, is_resumed: bool) -> Result<Journal> {
    let header = log::header(&rows[0]);
    let Some(partial) = log.partial() else { return Journal::create(log, &header) };
    if rows.iter().all(|row| row.tally.pairs == 0) {
        if !is_resumed {
            partial.set_aside()?;
        }
        return Journal::create(log, &header);
    }
    // The log that goes with the results is the one in the same state, if it is there.
    let candidates = if was_finished { [&log, &partial] } else { [&partial, &log] };
    let Some(earlier) = candidates.into_iter().find_map(Output::existing).map(Path::to_owned)
    else {
        bail!("there is no {log} with the games so far\nresume without --log");
    };
    Journal::resume(log, &header, &earlier, log::Counted::by(rows))
}
