//! Grades a class, from its download to its output files. Finished rows are saved even if the run
//! fails or is interrupted.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::export::{CanvasFile, FeedbackFiles, gradescope};
use super::gradebook::{
    Digest, GradeRow, GradebookFile, cells, had_digest, version_1_terms, was_corrected,
};
use super::intake::{Class, Upload};
use super::marking::{Grader, Mark, Marks, Staged, feedback, stage_all};
use super::{GradeOptions, Rubric};
use crate::Game;
use crate::error::refuse;
use crate::files::{FileKind, Notify, Output, digest};
use crate::referee::{Pool, Workers};
use crate::strategies::Roster;

/// How far a grading has come.
pub struct GradingProgress<'a> {
    pub done: usize,
    /// The team that was finished last.
    pub latest: &'a str,
    /// The marks for the helper methods, which are known before the games start. They are sent
    /// once, and only if the class is a single submission.
    pub helpers: Option<String>,
}

/// One run of `grade`, over a class or a part of it.
pub struct Grading<G: Game> {
    grader: Arc<Grader<G>>,
    class: Class,
    /// The indices of the submissions that were asked for.
    chosen: Vec<usize>,
    /// The submissions that have yet to be run, each with its private copy.
    waiting: Vec<(Task, Staged)>,
    /// The marks of the submissions that have been run, by index.
    marks: HashMap<usize, Marks>,
    pub gradebook: GradebookFile,
    gradescope: Option<Output>,
    canvas: Option<CanvasFile>,
    feedback: Option<FeedbackFiles>,
    /// Whether one of the output files is standard output.
    pub takes_stdout: bool,
    jobs: usize,
}

/// A submission that is to be run.
struct Task {
    index: usize,
    /// The digest to write in the submission's new row.
    digest: Digest,
    /// With `--resume`, the row that an earlier run gave to the same files.
    earlier: Option<GradeRow>,
}

impl Task {
    /// Whether the earlier row needs no regrading: it is not for review, and had enough games. If
    /// the player runs again, that is only to produce its feedback.
    fn is_current(&self) -> bool {
        let Some(row) = &self.earlier else { return false };
        !row.needs_review && row.digest.as_ref().is_some_and(|old| old.games == self.digest.games)
    }

    /// Whether to keep the earlier row instead of writing these new marks. The row of a player that
    /// still cannot run is kept, since the instructor has probably marked it by hand.
    fn keeps_row(&self, marks: &Marks) -> bool {
        let Some(row) = &self.earlier else { return false };
        if !row.needs_review {
            return self.is_current() || marks.obstacle.is_some();
        }
        // The instructor may have set `review` by hand. The same marks again must not undo that.
        let has_same_marks = !row.checksum.is_empty() && row.sum_of_marks == Some(marks.total());
        row.may_be_edited && (marks.needs_review || has_same_marks)
    }
}

impl<G: Game> Grading<G> {
    /// Checks all that can be checked before the first submission runs.
    pub fn prepare(
        roster: &Roster<G>,
        mut rubric: Rubric,
        options: &GradeOptions,
        notify: Notify,
    ) -> Result<Self> {
        rubric.adjudicate = options.adjudicate.unwrap_or(rubric.adjudicate);
        let class = options.class(rubric.search(), false, notify)?;
        let chosen = class.only(options.only.as_deref())?;
        if options.gradescope.is_some() && chosen.len() > 1 {
            refuse!("--gradescope is for a single submission, and there are {}", chosen.len());
        }
        let grader = Grader::new(roster, rubric, options, notify)?;

        let mut inputs = options.inputs();
        inputs.files.extend_from_slice(&grader.opponent_files);
        let paths = [
            (options.out.as_deref(), FileKind::GRADEBOOK),
            (options.gradescope.as_deref(), FileKind::GRADESCOPE),
            (options.canvas.as_ref().map(|canvas| &*canvas.out), FileKind::CANVAS),
        ];
        let outputs = Output::open_all(paths, &inputs, notify)?;
        let takes_stdout = outputs.iter().flatten().any(Output::is_stdout);
        let [out, gradescope, canvas] = outputs;
        let is_on_terms = |terms: &str| terms == grader.terms || terms == version_1_terms(&grader);
        let gradebook = GradebookFile::open(out, options, &class, &grader.rubric, is_on_terms)?;
        let canvas = canvas
            .zip(options.canvas.as_ref())
            .map(|(out, options)| CanvasFile::new(out, options, &class, &gradebook.book.rows()));
        let feedback =
            options.feedback.as_ref().map(|folder| FeedbackFiles::read(folder, &inputs, notify));

        let mut grading = Self {
            canvas: canvas.transpose()?,
            feedback: feedback.transpose()?,
            grader: Arc::new(grader),
            class,
            chosen,
            waiting: Vec::new(),
            marks: HashMap::new(),
            gradebook,
            gradescope,
            takes_stdout,
            jobs: options.jobs,
        };
        grading.stage(options, notify)?;
        // The warnings are about the rubric, so a student who grades their own work is spared them.
        let is_own_work = grading.class.submissions.len() == 1 && options.out.is_none();
        if !is_own_work {
            for warning in grading.grader.warnings(roster)? {
                notify(&warning);
            }
        }
        Ok(grading)
    }

    /// Copies the submissions, and lines up those that need to be run.
    fn stage(&mut self, options: &GradeOptions, notify: Notify) -> Result<()> {
        let staged = stage_all(&self.class.submissions, self.grader.rubric.search())?;
        if options.submissions.is_none() {
            self.refuse_if_graded_with_list(&staged)?;
        }
        let needs_list = self.class.is_corrected || staged.iter().any(|staged| staged.is_named);
        if let [Staged { player: Some(player), rivals, .. }] = &staged[..]
            && let Some(rival) = rivals.first()
        {
            notify(&format!(
                "this is graded as one submission, whose player is {player}, and not {rival}\n\
                 if it is a class, give each team a row in a list for --submissions"
            ));
        }
        for (index, staged) in staged.into_iter().enumerate() {
            if self.chosen.binary_search(&index).is_err() {
                continue;
            }
            let row = self.gradebook.book.row_of(index).filter(|_| options.resume);
            let mut task = self.task(index, &staged, row)?;
            task.digest.needs_list = needs_list;
            let has_feedback =
                |row| self.feedback.as_ref().is_none_or(|files| files.has_details(row));
            if !task.is_current()
                || !task.earlier.iter().all(has_feedback)
                || self.gradescope.is_some()
            {
                self.waiting.push((task, staged));
            }
        }
        Ok(())
    }

    /// Fails if the gradebook was made with a corrected list of submissions. Grading without that
    /// list would undo the corrections.
    fn refuse_if_graded_with_list(&self, staged: &[Staged]) -> Result<()> {
        let book = &self.gradebook.book;
        let needs_list =
            |row: &GradeRow| row.digest.as_ref().is_some_and(|digest| digest.needs_list);
        let shows_correction =
            |(index, staged)| book.row_of(index).is_some_and(|row| was_corrected(&row, staged));
        if book.rows().iter().any(needs_list) || staged.iter().enumerate().any(shows_correction) {
            refuse!(
                "the gradebook was made with a corrected list of submissions\n\
                 give --submissions again, or the corrections would be undone"
            );
        }
        Ok(())
    }

    fn task(&self, index: usize, staged: &Staged, row: Option<GradeRow>) -> Result<Task> {
        let submission = &self.class.submissions[index];
        let mut contents = staged.digest.clone();
        let is_corrected = submission.uploads.iter().any(|upload| upload.is_corrected);
        if is_corrected {
            let (owner, late) = (&submission.owner, submission.is_late.to_string());
            contents = digest([&contents, &owner.team, &owner.student, &owner.student_id, &late]);
        }
        let mut games = self.grader.graded.games;
        let mut earlier = None;
        if let Some(row) = row
            && let Some(old) = &row.digest
        {
            let may_be_older = row.checksum.is_empty() && !is_corrected && !staged.is_named;
            let search = self.grader.rubric.search();
            if old.contents == contents
                || may_be_older && had_digest(submission, &staged.folder, search, &old.contents)?
            {
                // If the row was graded with more games than this run asks for, that number stays.
                games = games.max(old.games);
                earlier = Some(row);
            }
        }
        let digest =
            Digest { terms: self.grader.terms.clone(), contents, games, needs_list: false };
        Ok(Task { index, digest, earlier })
    }

    /// Grades until all are done, or `watch` breaks.
    pub fn run(
        &mut self,
        watch: impl FnMut(GradingProgress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        self.gradebook.begin()?;
        let flow = self.run_waiting(watch);
        if matches!(flow, Ok(ControlFlow::Continue(()))) {
            let teams = self.canvas.as_ref().map(CanvasFile::teams_by_id).unwrap_or_default();
            let team_of = |row: &GradeRow| {
                teams.get(&*row.student_id).copied().unwrap_or(&row.team).to_lowercase()
            };
            self.gradebook.finish(&self.class, &self.grader.rubric, team_of)?;
            self.export_marks()?;
        } else if flow.is_ok() || !self.marks.is_empty() {
            self.gradebook.checkpoint()?;
        }
        self.export_feedback()?;
        flow
    }

    fn run_waiting(
        &mut self,
        mut watch: impl FnMut(GradingProgress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (helpers_sender, helpers) = mpsc::channel();
        let pool = Pool::new(self.jobs)?;
        let mut done = self.chosen.len() - self.waiting.len();
        let unfinished = Arc::new(AtomicUsize::new(self.waiting.len()));
        for (task, staged) in self.waiting.drain(..) {
            let submission = self.class.submissions[task.index].clone();
            let (grader, unfinished) = (self.grader.clone(), unfinished.clone());
            let helpers_sender =
                (self.class.submissions.len() == 1).then(|| helpers_sender.clone());
            let jobs = self.jobs;
            pool.add(move |_| {
                // As fewer teams remain, each gets more threads for its games.
                let jobs = || (jobs / unfinished.load(Relaxed)).max(1);
                let on_helpers = |marks: &[Mark]| {
                    if let Some(sender) = helpers_sender.as_ref().filter(|_| !marks.is_empty()) {
                        let _ = sender.send(feedback::list(marks));
                    }
                };
                let marks = grader.mark(&submission, staged, task.digest.games, &jobs, &on_helpers);
                unfinished.fetch_sub(1, Relaxed);
                (task, marks)
            });
        }

        let mut latest = "";
        pool.supervise(|arrival| {
            if watch(GradingProgress { done, latest, helpers: helpers.try_recv().ok() }).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            if let Some((task, marks)) = arrival {
                let (submission, marks) = (&self.class.submissions[task.index], marks?);
                if !task.keeps_row(&marks) {
                    let cells = cells(submission, &marks, &task.digest, &self.grader.rubric);
                    self.gradebook.put(task.index, cells);
                }
                self.marks.insert(task.index, marks);
                done += 1;
                latest = &submission.owner.team;
            }
            self.gradebook.checkpoint_if_due();
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Writes the files for Canvas and Gradescope.
    fn export_marks(&self) -> Result<()> {
        let book = &self.gradebook.book;
        if let Some(out) = &self.gradescope
            && let [index] = self.chosen[..]
            && let Some((marks, row)) = self.marks.get(&index).zip(book.row_of(index))
        {
            let submission = &self.class.submissions[index];
            out.write(
                gradescope::results(submission, marks, &row, &self.grader.rubric).as_bytes(),
            )?;
        }
        self.canvas.as_ref().map_or(Ok(()), |canvas| canvas.write(&book.rows()))
    }

    fn export_feedback(&self) -> Result<()> {
        let Some(files) = &self.feedback else { return Ok(()) };
        let (book, rubric) = (&self.gradebook.book, &self.grader.rubric);
        let mut details = HashMap::new();
        let mut former_uploads: Vec<&Upload> = self.class.left_out.iter().collect();
        for (index, submission) in self.class.submissions.iter().enumerate() {
            let Some(row) = book.row_of(index) else { continue };
            former_uploads.extend(&submission.uploads);
            // A file that already describes this row is not rewritten, so comments in it survive.
            if let Some(marks) = self.marks.get(&index).filter(|_| !files.has_details(&row)) {
                let mut text = feedback::text(submission, marks, rubric);
                if row.sum_of_marks != Some(marks.total()) {
                    text += "\nThese marks differ from the gradebook's, and its total counts.\n";
                }
                details.insert(row.submission, text);
            }
        }
        let former_uploads = former_uploads.into_iter().map(Upload::label);
        let mut rows = book.rows();
        if let Some(canvas) = &self.canvas {
            canvas.show_partners_totals(&mut rows);
        }
        files.update(&rows, &details, former_uploads, rubric.out_of())
    }

    /// How many submissions were asked for.
    pub fn team_count(&self) -> usize {
        self.chosen.len()
    }

    /// The rows that those submissions have so far.
    pub fn rows(&self) -> Vec<GradeRow> {
        self.chosen.iter().filter_map(|&index| self.gradebook.book.row_of(index)).collect()
    }

    /// The rows of the whole class, even if only a part of it was asked for.
    pub fn class_rows(&self) -> Vec<GradeRow> {
        (0..self.class.submissions.len())
            .filter_map(|index| self.gradebook.book.row_of(index))
            .collect()
    }

    /// The unedited rows that were kept, although their players got different marks when they were
    /// run again to produce feedback.
    pub fn contradicted_rows(&self) -> Vec<GradeRow> {
        let contradicted = |index: &usize| {
            let (marks, row) = (self.marks.get(index)?, self.gradebook.book.row_of(*index)?);
            (!row.may_be_edited && row.sum_of_marks != Some(marks.total())).then_some(row)
        };
        self.chosen.iter().filter_map(contradicted).collect()
    }

    /// The feedback for a class of one submission, which is shown in place of a table.
    pub fn sole_feedback(&self) -> Option<String> {
        let ([submission], Some(marks)) = (&self.class.submissions[..], self.marks.get(&0)) else {
            return None;
        };
        let is_overruled = self.gradebook.book.row_of(0).is_some_and(|row| row.is_total_edited);
        (!is_overruled).then(|| feedback::text(submission, marks, &self.grader.rubric))
    }

    /// Whether more games may change this row's tier.
    pub fn straddles(&self, row: &GradeRow) -> bool {
        row.interval.as_ref().is_some_and(|range| self.grader.rubric.straddle_note(range).is_some())
    }

    /// Why some submission could not run, if that was only because its language is missing.
    pub fn missing_language(&self) -> Option<String> {
        self.grader.preparer.missing_language()
    }
}
