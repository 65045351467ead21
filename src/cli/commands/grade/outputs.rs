//! Where grades go: the gradebook, the feedback and the terminal.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Grade;
use super::feedback_files::FeedbackFiles;
use super::table::table;
use crate::cli::exit::Exit;
use crate::cli::saving::{Checkpointed, open_outputs};
use crate::cli::terminal::{self, Screen};
use crate::files::Output;
use crate::grade::gradebook::{Gradebook, Line};
use crate::grade::{Class, Marks, Rubric, Submission, feedback};

/// All that `grade` writes.
pub struct Outputs {
    pub screen: Screen,
    out: Option<Checkpointed>,
    /// With `--only` or `--resume`, it starts with the earlier rows.
    book: Gradebook,
    /// The file names of all the class's submissions.
    present: Vec<String>,
    is_resumed: bool,
    gradescope: Option<Output>,
    feedback_files: FeedbackFiles,
    /// Printed in place of the table, for a single submission.
    sole_feedback: Option<String>,
}

impl Outputs {
    /// Checks that all can be written, and reads any gradebook that is to be kept.
    pub fn open(options: &Grade, class: &Class, rubric: &Rubric) -> Result<Self> {
        let inputs = [Some(&options.path), options.rubric.as_ref(), options.deals.starts.as_ref()];
        let inputs: Vec<_> = inputs.into_iter().flatten().collect();
        let [out, gradescope] =
            open_outputs([options.out.as_ref(), options.gradescope.as_ref()], &inputs)?;
        let screen = Screen::beside([&out, &gradescope], options.work.quiet);
        let out = out.map(Checkpointed::new);
        let book = match earlier_gradebook(out.as_ref(), options)? {
            Some(path) => Gradebook::read(path, rubric)?,
            None => Gradebook::empty(rubric),
        };
        let feedback_files = match &options.feedback {
            Some(folder) => FeedbackFiles::open(folder, &class.submissions)?,
            None => FeedbackFiles::default(),
        };
        Ok(Self {
            screen,
            out,
            book,
            present: class.submissions.iter().map(Submission::file_name).collect(),
            is_resumed: options.resume,
            gradescope,
            feedback_files,
            sole_feedback: None,
        })
    }

    fn is_single(&self) -> bool {
        self.present.len() == 1
    }

    /// Fails if the earlier rows were graded on other terms.
    pub fn check_terms(&self, terms: &str) -> Result<()> {
        let agrees = |digest: &str| digest.is_empty() || digest.starts_with(terms);
        ensure!(
            self.book.lines().iter().all(|line| line.get("digest").is_some_and(agrees)),
            "the gradebook was made with another rubric, seed or deal options\n\
             give the same ones, so that every team gets the same deals\n\
             to grade afresh and keep that gradebook, name another --out"
        );
        Ok(())
    }

    /// For each submission, the row that an earlier run finished, if it may be kept.
    pub fn finished_lines(&self, submissions: &[Submission]) -> Vec<Option<Line>> {
        let lines =
            if self.is_resumed && !self.is_single() { self.book.lines() } else { Vec::new() };
        let line_of =
            |name: String| lines.iter().find(|line| line.get("submission") == Some(&name)).cloned();
        submissions.iter().map(Submission::file_name).map(line_of).collect()
    }

    /// Sets an interrupted run's rows aside, unless they are being resumed.
    pub fn begin(&self) -> Result<()> {
        self.out.iter().filter(|_| !self.is_resumed).try_for_each(|out| out.start_afresh())
    }

    /// Puts a row in the gradebook, and saves a checkpoint.
    pub fn record(&mut self, line: &Line) {
        self.book.put(line, &self.present);
        // If the disk stays full, the end of the run says so, and still shows the grades.
        let _ = self.checkpoint();
    }

    fn checkpoint(&self) -> Result<()> {
        self.out.iter().try_for_each(|out| out.checkpoint(&self.book.bytes()))
    }

    /// Writes one team's feedback, wherever it is wanted.
    pub fn give_feedback(
        &mut self,
        submission: &Submission,
        marks: &Marks,
        rubric: &Rubric,
    ) -> Result<()> {
        let text = feedback::text(submission, marks, rubric);
        self.feedback_files.write(submission, &text)?;
        if let Some(file) = &self.gradescope {
            file.write(feedback::gradescope(submission, marks, rubric).as_bytes())?;
        }
        self.sole_feedback = self.is_single().then_some(text);
        Ok(())
    }

    /// Saves and shows the rows that are finished.
    pub fn interrupted(&self, lines: &[Line], total: usize) -> Result<Exit> {
        let saved = self.checkpoint();
        self.screen.say(table(lines))?;
        saved?;
        let advice = self.out.as_ref().map(Checkpointed::how_to_resume).unwrap_or_default();
        terminal::note(&format!("interrupted after {} of {total} teams{advice}", lines.len()));
        Ok(Exit::Interrupted)
    }

    /// Writes the gradebook, and shows the grades even if that fails.
    pub fn finish(&self, lines: &[Line]) -> Result<()> {
        let saved = self.out.iter().try_for_each(|out| out.finish(&self.book.bytes()));
        let shown = match &self.sole_feedback {
            Some(text) => self.screen.say(text.trim_end()),
            None => self.screen.say(table(lines)),
        };
        if !self.is_single() && lines.iter().any(Line::straddles_tier) {
            self.screen.hint(
                "where an interval straddles a tier, --only TEAM with a larger --games settles it",
            );
        }
        self.note_missing_feedback();
        saved.and(Ok(shown?))
    }

    /// Grading a kept row again, for its feedback, would undo the instructor's edits.
    fn note_missing_feedback(&self) {
        if self.is_resumed
            && let Some(file) = self.feedback_files.missing()
        {
            terminal::note(&format!(
                "rows that were kept get no new feedback, so some is missing, such as {file}\n\
                 --only TEAM grades one team again, and writes its feedback"
            ));
        }
    }
}

/// The file whose rows `--resume` or `--only` is to keep.
fn earlier_gradebook<'a>(
    out: Option<&'a Checkpointed>,
    options: &Grade,
) -> Result<Option<&'a Path>> {
    Ok(match out {
        Some(out) if options.resume => out.resume_from()?.map(|(_, path)| path),
        Some(out) if options.only.is_some() => {
            ensure!(
                !out.is_unfinished(),
                "the grading into {} was interrupted\nfinish it with --resume first",
                out.output
            );
            out.output.existing()
        }
        _ => None,
    })
}
