//! The files of a run: results, checkpoints, log and standings.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Plan;
use super::earlier::go_on_from;
use crate::files::{Checkpointed, Journal, Notify, Output, read_text};
use crate::referee::Batch;
use crate::results::{MatchupResult, ResultsFile, games, log, reader, standings, writer};

/// Where a run is to write.
pub struct OutputPaths<'a> {
    pub results: Option<&'a PathBuf>,
    pub log: Option<&'a PathBuf>,
    pub standings: Option<&'a PathBuf>,
    /// Whether to go on from what is there.
    pub resume: bool,
}

/// The open outputs. By default there are none.
#[derive(Default)]
pub struct Outputs {
    results: Option<Checkpointed>,
    log: Option<Journal>,
    last_logged: usize,
    standings: Option<Output>,
    /// Whether one of them is standard output.
    pub takes_stdout: bool,
}

impl Outputs {
    /// Checks that all can be written. To resume, it fills in what `plan` has already played.
    pub fn open(paths: &OutputPaths, plan: &mut Plan, notify: Notify) -> Result<Self> {
        let players = plan.distinct_players();
        let inputs: Vec<_> = players
            .values()
            .flat_map(|player| &player.files.paths)
            .chain(&plan.options.deals.starts)
            .collect();
        let outputs =
            Output::open_all([paths.results, paths.log, paths.standings], &inputs, notify)?;
        let takes_stdout = outputs.iter().flatten().any(Output::is_stdout);
        let [results, log, standings] = outputs;
        let results = results.map(Checkpointed::new);
        if let Some(results) = &results {
            if paths.resume {
                resume_from(results, plan)?
            } else {
                results.start_afresh()?
            }
            results.unfinished().into_iter().chain([&results.output]).for_each(keep_if_edited);
        }
        let is_finished = results.as_ref().is_none_or(|results| results.unfinished().is_none());
        let log = log
            .map(|log| open_log(Checkpointed::new(log), &plan.results, is_finished))
            .transpose()?;
        Ok(Self { results, log, last_logged: 0, standings, takes_stdout })
    }

    /// Whether games are to be written down.
    pub fn has_log(&self) -> bool {
        self.log.is_some()
    }

    /// Appends some of a matchup's games to the log. Returns whether the run is still of use: it is
    /// not once the log's reader has left, unless there are other files to write.
    pub(super) fn log(&mut self, matchup: usize, batch: &Batch) -> Result<bool> {
        let Some(log) = &mut self.log else { return Ok(true) };
        if std::mem::replace(&mut self.last_logged, matchup) != matchup {
            log.release()?;
        }
        let is_read = log.append(matchup, &batch.log)?;
        batch
            .baseline
            .iter()
            .try_for_each(|baseline| log.append_later(matchup + 1, &baseline.batch.log))?;
        Ok(is_read || self.results.is_some() || self.standings.is_some())
    }

    /// Saves the rows so far beside the results file.
    pub(super) fn checkpoint(&self, rows: &[MatchupResult]) -> Result<()> {
        self.results.iter().try_for_each(|out| out.checkpoint(&writer::to_csv(rows)))
    }

    /// See [`Checkpointed::try_checkpoint`].
    pub(super) fn try_checkpoint(&self, rows: &[MatchupResult]) {
        self.results.iter().for_each(|out| out.try_checkpoint(&writer::to_csv(rows)));
    }

    /// See [`Checkpointed::how_to_resume`].
    pub fn how_to_resume(&self) -> String {
        self.results.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default()
    }

    /// Writes all that can be written, and returns the first failure.
    pub(super) fn finish(&mut self, rows: &[MatchupResult]) -> Result<()> {
        let logged = self.log.take().map_or(Ok(()), Journal::finish);
        let saved = self.results.iter().try_for_each(|out| out.finish(&writer::to_csv(rows)));
        let ranked = self.standings.iter().try_for_each(|out| out.write(&standings::to_csv(rows)));
        saved.and(logged).and(ranked)
    }
}

fn resume_from(results: &Checkpointed, plan: &mut Plan) -> Result<()> {
    results.check_resumable()?;
    let file = results.unfinished().unwrap_or(&results.output);
    let Some(path) = file.existing() else { return Ok(()) };
    let notes = go_on_from(plan, ResultsFile::read(path)?.rows)
        .with_context(|| format!("cannot resume from {file}"))?;
    notes.iter().for_each(|note| (file.notify)(note));
    Ok(())
}

/// Results are written anew, which would drop any column or remark that was added to them.
fn keep_if_edited(file: &Output) {
    let Some(path) = file.existing() else { return };
    let is_as_written =
        |saved: ResultsFile| fs::read(path).is_ok_and(|bytes| bytes == writer::to_csv(&saved.rows));
    if !ResultsFile::read(path).is_ok_and(is_as_written)
        && read_text(path).is_ok_and(|text| reader::table(&text).is_some())
    {
        file.keep("was edited, and is written anew");
    }
}

fn open_log(log: Checkpointed, rows: &[MatchupResult], is_finished: bool) -> Result<Journal> {
    let header = log::header(&rows[0]);
    if games(rows) > 0 {
        return Journal::resume(log, &header, is_finished, log::Counted::by(rows));
    }
    if is_finished {
        log.start_afresh()?;
    }
    Journal::create(log, &header)
}
