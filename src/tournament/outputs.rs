//! The files of a run: results, checkpoints, log, standings and timings.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::resuming::{PreviousRun, Reuse};
use super::{Entry, Plan};
use crate::files::{Checkpointed, FileKind, Inputs, Journal, Notify, Output, read_text};
use crate::referee::Batch;
use crate::results::timings::TimingsFile;
use crate::results::{MatchupResult, ResultsFile, games, log, reader, standings, timings, writer};

/// Where a run is to write. By default it writes nothing.
#[derive(Default)]
pub struct OutputPaths<'a> {
    pub results: Option<&'a Path>,
    pub log: Option<&'a Path>,
    pub standings: Option<&'a Path>,
    pub timings: Option<&'a Path>,
    /// What the command reads besides the plan's files.
    pub inputs: Inputs,
    /// What to keep of the existing results file, if anything.
    pub reuse: Option<Reuse>,
}

/// The open outputs. By default there are none.
#[derive(Default)]
pub struct RunOutputs {
    results: Option<Checkpointed>,
    /// The log's file, until the run begins.
    log_file: Option<Output>,
    log: Option<Journal>,
    /// The index of the row whose games were logged last.
    last_logged: usize,
    standings: Option<Output>,
    timings: Option<Output>,
    /// What that file held before a resumed run, for the players that make no further move.
    earlier_timings: Option<TimingsFile>,
    reuse: Option<Reuse>,
    /// Whether one of the outputs is standard output.
    pub takes_stdout: bool,
}

impl RunOutputs {
    /// Checks that all the outputs can be written, and locks them. No file is changed yet.
    pub fn open(paths: &OutputPaths, plan: &Plan, notify: Notify) -> Result<Self> {
        let mut inputs = paths.inputs.clone();
        inputs.files.extend(plan.inputs());
        let kinds = [
            (paths.results, FileKind::RESULTS),
            (paths.log, FileKind::LOG),
            (paths.standings, FileKind::STANDINGS),
            (paths.timings, FileKind::TIMINGS),
        ];
        let outputs = Output::open_all(kinds, &inputs, notify)?;
        let takes_stdout = outputs.iter().flatten().any(Output::is_stdout);
        let [results, log_file, standings, timings] = outputs;
        let results = results.map(Checkpointed::new);
        let reuse = paths.reuse;
        Ok(Self { results, log_file, standings, timings, reuse, takes_stdout, ..Self::default() })
    }

    /// The outputs, before the run begins.
    fn files(&self) -> impl Iterator<Item = &Output> {
        let others = [&self.log_file, &self.standings, &self.timings].into_iter().flatten();
        self.results.iter().map(|results| &results.output).chain(others)
    }

    /// Whether there is any output at all.
    pub(super) fn has_any(&self) -> bool {
        self.files().next().is_some()
    }

    /// The results to go on from: those of the checkpoint if there is one, or else the finished ones.
    pub(super) fn previous_run(&self) -> Result<Option<PreviousRun>> {
        let (Some(results), Some(reuse)) = (&self.results, self.reuse) else { return Ok(None) };
        results.check_resumable()?;
        let file = results.unfinished().unwrap_or(&results.output);
        let Some(path) = file.existing() else { return Ok(None) };
        let rows = ResultsFile::read(path)?.rows;
        Ok(Some(PreviousRun { rows, reuse, file: Some(file.to_string()) }))
    }

    /// Makes ready for the games of a plan whose players have been examined, and which holds any
    /// earlier games.
    pub(super) fn begin(&mut self, plan: &Plan) -> Result<()> {
        // The examination has shown which data files the players read.
        let inputs = Inputs::of(plan.inputs());
        self.files().try_for_each(|output| output.check_against(&inputs))?;

        if let Some(results) = &self.results {
            if self.reuse.is_none() {
                results.start_afresh()?;
            }
            let files = [Some(&results.output), results.unfinished()].into_iter().flatten();
            if self.reuse == Some(Reuse::Update) {
                files.clone().chain(&self.log_file).for_each(|file| file.keep("is updated"));
            }
            files.for_each(replace_unless_edited);
        }
        let is_finished =
            self.results.as_ref().is_none_or(|results| results.unfinished().is_none());
        if let Some(log) = self.log_file.take() {
            self.log = Some(open_log(Checkpointed::new(log), &plan.results(), is_finished)?);
        }
        if let Some(path) = self.timings.as_ref().and_then(Output::existing)
            && self.reuse.is_some()
        {
            self.earlier_timings =
                TimingsFile::parse(&read_text(path)?, &path.display().to_string())?;
        }
        Ok(())
    }

    /// Whether games are to be written down.
    pub fn has_log(&self) -> bool {
        self.log.is_some()
    }

    /// Appends a batch's games to the log. Returns whether the run should go on, which is false if
    /// the log is a pipe that its reader has closed and there is no other output.
    pub(super) fn log(&mut self, entry: &Entry, batch: &Batch) -> Result<bool> {
        let Some(log) = &mut self.log else { return Ok(true) };
        // A baseline's games may have been held back until its comparison was over.
        if self.last_logged != entry.row.index {
            self.last_logged = entry.row.index;
            log.release()?;
        }
        let has_reader = log.append(entry.row.index, &batch.log)?;
        if let (Some(old), Some(compared)) = (&entry.baseline, &batch.baseline) {
            log.append_later(old.index, &compared.batch.log)?;
        }
        Ok(has_reader
            || self.results.is_some()
            || self.standings.is_some()
            || self.timings.is_some())
    }

    /// Saves the rows so far beside the results file.
    pub(super) fn checkpoint(&self, rows: &[MatchupResult]) -> Result<()> {
        let Some(out) = &self.results else { return Ok(()) };
        out.checkpoint(&writer::to_csv(rows))
    }

    /// See [`Checkpointed::try_checkpoint`].
    pub(super) fn try_checkpoint(&self, plan: &Plan) {
        if let Some(out) = &self.results {
            out.try_checkpoint(&writer::to_csv(&plan.results()));
        }
    }

    /// See [`Checkpointed::how_to_resume`].
    pub fn how_to_resume(&self) -> String {
        self.results.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default()
    }

    /// Writes the finished outputs. One failure does not stop the others from being written, and
    /// the first failure is returned.
    pub(super) fn finish(&mut self, rows: &[MatchupResult]) -> Result<()> {
        let logged = self.log.take().map_or(Ok(()), Journal::finish);
        let saved = match &self.results {
            Some(out) => out.finish(&writer::to_csv(rows)),
            None => Ok(()),
        };
        let ranked = match &self.standings {
            Some(out) => out.write(&standings::to_csv(rows)),
            None => Ok(()),
        };
        let timed = match &self.timings {
            Some(out) => {
                let mut rows = rows.to_vec();
                if let Some(earlier) = &self.earlier_timings {
                    earlier.fill_in(rows.iter_mut());
                }
                out.write(&timings::to_csv(&rows))
            }
            None => Ok(()),
        };
        saved.and(logged).and(ranked).and(timed)
    }
}

/// Lets new results replace a results file, unless a person has edited it. Writing the results anew
/// would drop any column or remark that was added.
pub fn replace_unless_edited(file: &Output) {
    let Some(path) = file.existing() else { return };
    let is_as_written = |saved: ResultsFile| {
        fs::read(path).is_ok_and(|bytes| writer::is_as_written(&bytes, &saved.rows))
    };
    if ResultsFile::read(path).is_ok_and(is_as_written) {
        file.allow_replacing();
    } else if read_text(path).is_ok_and(|text| reader::table(&text).is_some()) {
        file.keep("was edited, and is written anew");
    }
}

/// Continues the existing log if `rows` already have games, and otherwise starts a new log.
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
