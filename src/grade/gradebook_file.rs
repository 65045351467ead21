//! The gradebook on disk: what of it is kept, and how new rows join a person's edits.

use anyhow::{Result, ensure};

use super::edits::loses_edits;
use super::gradebook::{Gradebook, Row};
use super::{Class, Options, Rubric, Submission};
use crate::files::{Checkpointed, Output};

/// The gradebook that is being made, and its file if it has one.
pub struct GradebookFile {
    out: Option<Checkpointed>,
    book: Gradebook,
    /// Whether `book` began as the file's content, which `--resume` and `--only` keep.
    extends_file: bool,
    /// The rows that were put in since.
    new_rows: Vec<Row>,
    /// The file names of all the class's submissions.
    present: Vec<String>,
    is_resumed: bool,
}

impl GradebookFile {
    /// Reads the rows that are to be kept, which must have been graded on the same `terms`.
    pub(super) fn open(
        out: Option<Output>,
        options: &Options,
        class: &Class,
        rubric: &Rubric,
        terms: &[String],
    ) -> Result<Self> {
        let out = out.map(Checkpointed::new);
        let mut file = Self {
            out: None,
            book: Gradebook::empty(rubric),
            extends_file: false,
            new_rows: Vec::new(),
            present: class.submissions.iter().map(Submission::file_name).collect(),
            is_resumed: options.resume,
        };
        if let Some(out) = out.as_ref().filter(|_| options.resume || options.only.is_some()) {
            file.load(out, rubric, terms)?;
        }
        Ok(Self { out, ..file })
    }

    fn load(&mut self, out: &Checkpointed, rubric: &Rubric, terms: &[String]) -> Result<()> {
        if self.is_resumed {
            out.check_resumable()?;
        } else {
            ensure!(
                out.unfinished().is_none(),
                "the grading into {} was interrupted\nfinish it with --resume first",
                out.output
            );
        }
        let read = |file: &Output| {
            file.existing().map(|path| Gradebook::read(path, rubric)?.on_terms(terms))
        };
        let unfinished = out.unfinished().and_then(read).transpose()?;
        match (read(&out.output), unfinished) {
            (None, None) => {}
            (Some(finished), None) => (self.book, self.extends_file) = (finished?, true),
            // The interrupted run was about to replace a file from another grading.
            (None | Some(Err(_)), Some(unfinished)) => self.book = unfinished,
            (Some(Ok(finished)), Some(unfinished)) => {
                (self.book, self.extends_file) = (finished, true);
                // A row with the same digest has not been graded since, so the file's version stands.
                for row in unfinished.rows().into_iter().filter(|row| !row.get("digest").is_empty())
                {
                    let own = self.book.row_of(row.get("submission"), &self.present);
                    if own.is_none_or(|own| own.get("digest") != row.get("digest")) {
                        self.put(row);
                    }
                }
                if let Some(partial) =
                    out.unfinished().filter(|_| loses_edits(&unfinished, &self.book, rubric))
                {
                    partial.keep("differs from the gradebook, whose rows are used");
                }
            }
        }
        Ok(())
    }

    /// For each submission, the row that an earlier run finished, if it may be kept.
    pub(super) fn rows_to_keep(&self, submissions: &[Submission]) -> Vec<Option<Row>> {
        let row =
            |submission: &Submission| self.book.row_of(&submission.file_name(), &self.present);
        submissions
            .iter()
            .map(|submission| self.is_resumed.then(|| row(submission)).flatten())
            .collect()
    }

    /// Sets an interrupted run's rows aside, unless they are being resumed.
    pub(super) fn begin(&self) -> Result<()> {
        self.out.iter().filter(|_| !self.is_resumed).try_for_each(Checkpointed::start_afresh)
    }

    fn put(&mut self, row: Row) {
        self.book.put(&row, &self.present);
        self.new_rows.push(row);
    }

    /// Puts a row in the gradebook, and saves a checkpoint.
    pub(super) fn record(&mut self, row: &Row) {
        self.put(row.clone());
        self.out.iter().for_each(|out| out.try_checkpoint(&self.book.bytes()));
    }

    /// Saves the rows so far beside the file.
    pub(super) fn checkpoint(&self) -> Result<()> {
        self.out.iter().try_for_each(|out| out.checkpoint(&self.book.bytes()))
    }

    /// Writes the file. The new rows go into what was saved last, even if that was during the run.
    pub(super) fn finish(&mut self, rubric: &Rubric) -> Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        if let Some(path) = out.output.existing() {
            let was_saved = out.output.take_change();
            let on_disk = Gradebook::read(path, rubric);
            if let Some(on_disk) = on_disk.as_ref().ok().filter(|_| was_saved && self.extends_file)
            {
                self.book = on_disk.clone();
                self.new_rows.iter().for_each(|row| self.book.put(row, &self.present));
            }
            let is_foreign = || was_saved || Gradebook::is_any_at(path);
            if on_disk.map_or_else(|_| is_foreign(), |old| loses_edits(&old, &self.book, rubric)) {
                out.output.keep("may have had edits in rows that are now graded anew");
            }
        }
        out.finish(&self.book.bytes())
    }

    /// Every row, with any edits.
    pub(super) fn rows(&self) -> Vec<Row> {
        self.book.rows()
    }

    /// See [`Checkpointed::how_to_resume`].
    pub fn how_to_resume(&self) -> String {
        self.out.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default()
    }
}
