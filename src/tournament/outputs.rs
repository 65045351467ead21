//! The files of a run: results, checkpoints, log, standings and timings.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::earlier::{Earlier, resume_plan};
use super::{Entry, Plan};
use crate::files::{Checkpointed, FileKind, Inputs, Journal, Notify, Output, read_text};
use crate::referee::Batch;
use crate::results::timings::TimingsFile;
use crate::results::{MatchupResult, ResultsFile, games, log, reader, standings, timings, writer};

/// Where a run is to write.
pub struct OutputPaths<'a> {
    pub results: Option<&'a Path>,
    pub log: Option<&'a Path>,
    pub standings: Option<&'a Path>,
    pub timings: Option<&'a Path>,
    /// What the command reads besides the plan's files.
    pub inputs: Inputs,
    /// What to keep of the existing results file, if anything.
    pub earlier: Option<Earlier>,
}

/// The open outputs. By default there are none.
#[derive(Default)]
pub struct RunOutputs {
    results: Option<Checkpointed>,
    log: Option<Journal>,
    /// The index of the row whose games were logged last.
    last_logged: usize,
    standings: Option<Output>,
    timings: Option<Output>,
    /// What that file held before a resumed run, for the players that make no further move.
    earlier_timings: Option<TimingsFile>,
}

/// The outputs of a run, locked and known to be writable, but not yet touched.
pub struct ReservedOutputs {
    /// The results, the log, the standings and the timings.
    outputs: [Option<Output>; 4],
    earlier: Option<Earlier>,
}

impl ReservedOutputs {
    /// Checks that all the outputs can be written, and that none is an input.
    pub fn of(paths: &OutputPaths, plan: &Plan, notify: Notify) -> Result<Self> {
        let mut inputs = paths.inputs.clone();
        inputs.files.extend(plan.inputs());
        let kinds = [
            (paths.results, FileKind::RESULTS),
            (paths.log, FileKind::LOG),
            (paths.standings, FileKind::STANDINGS),
            (paths.timings, FileKind::TIMINGS),
        ];
        Ok(Self { outputs: Output::open_all(kinds, &inputs, notify)?, earlier: paths.earlier })
    }

    /// Whether there is any output at all.
    pub fn has_any(&self) -> bool {
        self.outputs.iter().any(Option::is_some)
    }

    /// Whether one of the outputs is standard output.
    pub fn takes_stdout(&self) -> bool {
        self.outputs.iter().flatten().any(Output::is_stdout)
    }

    /// Opens the outputs for a plan whose players have been examined. When resuming, it also fills
    /// the plan with the games that were played before.
    pub fn open(self, plan: &mut Plan) -> Result<RunOutputs> {
        let Self { outputs, earlier } = self;
        let inputs = Inputs::of(plan.inputs());
        outputs.iter().flatten().try_for_each(|output| output.check_against(&inputs))?;
        let [results, log, standings, timings] = outputs;
        if earlier == Some(Earlier::Updated) {
            for file in results.iter().chain(&log) {
                file.keep("is updated");
            }
        }

        let results = results.map(Checkpointed::new);
        if let Some(results) = &results {
            match earlier {
                Some(earlier) => resume_from(results, plan, earlier)?,
                None => results.start_afresh()?,
            }
            if let Some(checkpoint) = results.unfinished() {
                if earlier == Some(Earlier::Updated) {
                    checkpoint.keep("is updated");
                }
                replace_unless_edited(checkpoint);
            }
            replace_unless_edited(&results.output);
        }

        let is_finished = results.as_ref().is_none_or(|results| results.unfinished().is_none());
        let log = log
            .map(|log| open_log(Checkpointed::new(log), &plan.results(), is_finished))
            .transpose()?;
        let earlier_timings = match timings.as_ref().and_then(Output::existing) {
            Some(path) if earlier.is_some() => {
                TimingsFile::parse(&read_text(path)?, &path.display().to_string())?
            }
            _ => None,
        };
        Ok(RunOutputs { results, log, last_logged: 0, standings, timings, earlier_timings })
    }
}

impl RunOutputs {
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

/// Fills `plan` from the checkpoint if there is one, and otherwise from the finished results.
fn resume_from(results: &Checkpointed, plan: &mut Plan, earlier: Earlier) -> Result<()> {
    results.check_resumable()?;
    let file = results.unfinished().unwrap_or(&results.output);
    let Some(path) = file.existing() else { return Ok(()) };
    let notes = resume_plan(plan, ResultsFile::read(path)?.rows, earlier)
        .with_context(|| format!("cannot {} {file}", earlier.verb()))?;
    for note in &notes {
        (file.notify)(note);
    }
    Ok(())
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
