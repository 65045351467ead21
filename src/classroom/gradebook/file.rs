//! The gradebook's file: reading the rows to keep, saving checkpoints, and merging new rows with
//! the instructor's edits.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{Cells, GradeRow, Gradebook};
use crate::classroom::intake::Class;
use crate::classroom::{GradeOptions, Rubric};
use crate::files::{Checkpointed, Output};

/// The gradebook that is being made, and its file if it has one.
pub struct GradebookFile {
    pub book: Gradebook,
    /// The old row and the new row for each total that has changed. `finish` fills this in.
    pub changed_totals: Vec<(GradeRow, GradeRow)>,
    out: Option<Checkpointed>,
    /// Whether `book` began as the file's content, which `--resume` and `--only` keep.
    extends_file: bool,
    is_resumed: bool,
    /// The rows that this run has put in `book`, each with its submission's index.
    new_rows: Vec<(usize, Cells)>,
    /// How many of `new_rows` the last checkpoint holds.
    saved_rows: usize,
    /// The earliest time for the next checkpoint.
    next_save: Instant,
}

impl GradebookFile {
    /// Opens the gradebook, and reads the rows that `--resume` or `--only` keeps. Fails if
    /// `is_on_terms` rejects a row's digest of the rubric, the deals and the opponent.
    pub fn open(
        out: Option<Output>,
        options: &GradeOptions,
        class: &Class,
        rubric: &Rubric,
        is_on_terms: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut file = Self {
            book: Gradebook::empty(class, rubric),
            changed_totals: Vec::new(),
            out: None,
            extends_file: false,
            is_resumed: options.resume,
            new_rows: Vec::new(),
            saved_rows: 0,
            next_save: Instant::now(),
        };
        let Some(out) = out.map(Checkpointed::new) else { return Ok(file) };
        if options.resume {
            out.check_resumable()?;
        } else if options.only.is_some() {
            ensure!(
                out.unfinished().is_none(),
                "the grading into {} was interrupted\nfinish it with --resume first",
                out.output
            );
        } else {
            return Ok(Self { out: Some(out), ..file });
        }

        let read = |file: &Output| {
            file.existing()
                .map(|path| on_terms(Gradebook::read(path, class, rubric)?, &is_on_terms))
        };
        match (read(&out.output), out.unfinished().and_then(read).transpose()?) {
            (None, None) => {}
            // The interrupted run was about to replace a file from another grading.
            (None | Some(Err(_)), Some(unfinished)) => file.book = unfinished,
            (Some(finished), unfinished) => {
                file.book = finished?;
                file.extends_file = true;
                if let Some((unfinished, partial)) = unfinished.zip(out.unfinished()) {
                    file.take_new_rows(&unfinished, class);
                    if unfinished.has_more_than(&file.book) {
                        partial.keep("differs from the gradebook, whose rows are used");
                    }
                }
            }
        }
        Ok(Self { out: Some(out), ..file })
    }

    /// Copies in the rows that an interrupted run had graded. If a row has the same digest in both
    /// gradebooks, that run did not change it, so the finished file's version is kept.
    fn take_new_rows(&mut self, unfinished: &Gradebook, class: &Class) {
        for submission in 0..class.submissions.len() {
            let digest_in = |book: &Gradebook| book.row_of(submission)?.digest;
            if digest_in(unfinished).is_some_and(|digest| Some(digest) != digest_in(&self.book))
                && let Some(cells) = unfinished.cells_of(submission)
            {
                self.put(submission, cells);
            }
        }
    }

    /// Sets an interrupted run's rows aside, unless they are being resumed.
    pub fn begin(&self) -> Result<()> {
        match &self.out {
            Some(out) if !self.is_resumed => out.start_afresh(),
            _ => Ok(()),
        }
    }

    /// Puts a submission's row in the gradebook.
    pub fn put(&mut self, submission: usize, cells: Cells) {
        self.book.put(submission, &cells);
        self.new_rows.push((submission, cells));
    }

    /// Saves a checkpoint if there are new rows. Checkpoints are spaced out so that saving them
    /// takes at most a twentieth of the run's time.
    pub fn checkpoint_if_due(&mut self) {
        let clock = Instant::now();
        if let Some(out) = &self.out
            && self.saved_rows < self.new_rows.len()
            && clock >= self.next_save
        {
            out.try_checkpoint(&self.book.bytes());
            self.saved_rows = self.new_rows.len();
            self.next_save = clock + (20 * clock.elapsed()).max(Duration::from_millis(100));
        }
    }

    /// Saves the rows so far in a checkpoint beside the file.
    pub fn checkpoint(&self) -> Result<()> {
        self.out.as_ref().map_or(Ok(()), |out| out.checkpoint(&self.book.bytes()))
    }

    /// Writes the file. If the instructor saved a gradebook that we are extending during the run,
    /// the new rows are merged into that version. Rows with the same `team_of` are partners.
    pub fn finish(
        &mut self,
        class: &Class,
        rubric: &Rubric,
        team_of: impl Fn(&GradeRow) -> String,
    ) -> Result<()> {
        let path = self.out.as_ref().and_then(|out| out.output.existing());
        if let Some(path) = path
            && self.out.as_ref().is_some_and(|out| out.output.take_change())
            && self.extends_file
            && let Ok(saved) = Gradebook::read(path, class, rubric)
        {
            self.book = saved;
            for (submission, cells) in &self.new_rows {
                self.book.put(*submission, cells);
            }
        }
        self.book.compare_partners(team_of);

        let Some(out) = &self.out else { return Ok(()) };
        if let Some(path) = path {
            let may_have_edits = match Gradebook::read(path, class, rubric) {
                Ok(old) => {
                    let rows = (0..class.submissions.len())
                        .filter_map(|index| old.row_of(index).zip(self.book.row_of(index)));
                    self.changed_totals =
                        rows.filter(|(old, new)| old.total != new.total).collect();
                    out.output.allow_replacing();
                    old.has_more_than(&self.book)
                }
                Err(_) => Gradebook::is_any_at(path),
            };
            if may_have_edits {
                out.output.keep("may have had edits in rows that are now graded anew");
            }
        }
        out.finish(&self.book.bytes())
    }

    /// See [`Checkpointed::how_to_resume`].
    pub fn how_to_resume(&self) -> String {
        self.out.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default()
    }
}

/// Fails if any row was graded with another rubric, other deals or another opponent.
fn on_terms(book: Gradebook, is_on_terms: impl Fn(&str) -> bool) -> Result<Gradebook> {
    let mut digests = book.rows().into_iter().filter_map(|row| row.digest);
    ensure!(
        digests.all(|digest| is_on_terms(&digest.terms)),
        "the gradebook was made with another rubric, seed or deal options\n\
         give the same ones, so that every team gets the same deals\n\
         to grade afresh and keep that gradebook, name another --out"
    );
    Ok(book)
}
