//! Where grades go: the gradebook and the feedback.

use anyhow::Result;

use super::canvas::CanvasFile;
use super::feedback_files::FeedbackFiles;
use super::gradebook_file::GradebookFile;
use super::{Class, Marks, Options, Rubric, Submission, feedback, gradescope};
use crate::error::refuse;
use crate::files::{Notify, Output};

/// All that a grading writes.
pub struct Outputs {
    pub gradebook: GradebookFile,
    gradescope: Option<Output>,
    canvas: Option<CanvasFile>,
    feedback_files: Option<FeedbackFiles>,
    pub(super) is_single: bool,
    /// The feedback for a class of one submission, which is shown in place of a table.
    pub sole_feedback: Option<String>,
    /// Whether one of the files is standard output.
    pub takes_stdout: bool,
}

impl Outputs {
    /// Checks that all can be written, and reads any gradebook that is to be kept.
    pub(super) fn open(
        options: &Options,
        class: &Class,
        rubric: &Rubric,
        terms: &[String],
        notify: Notify,
    ) -> Result<Self> {
        let (inputs, canvas_options) =
            ([options.inputs(), vec![&options.path]].concat(), options.canvas.as_ref());
        if canvas_options.is_some_and(|canvas| canvas.roster.is_none())
            && !(options.resume || options.only.is_some())
            && class.submissions.iter().all(|submission| submission.student.is_none())
        {
            refuse!(
                "--canvas matches students by ID, and no submission's name has one\n\
                 add --roster FILE, with a `team` column that names each student's submission"
            );
        }
        let paths = [
            options.out.as_ref(),
            options.gradescope.as_ref(),
            canvas_options.map(|canvas| &canvas.out),
        ];
        let outputs = Output::open_all(paths, &inputs, notify)?;
        let takes_stdout = outputs.iter().flatten().any(Output::is_stdout);
        let [out, gradescope, canvas] = outputs;
        let feedback_files = options
            .feedback
            .as_ref()
            .map(|folder| FeedbackFiles::open(folder, &class.submissions, notify));
        Ok(Self {
            gradebook: GradebookFile::open(out, options, class, rubric, terms)?,
            gradescope,
            canvas: canvas
                .zip(canvas_options)
                .map(|(out, options)| CanvasFile::new(out, options))
                .transpose()?,
            feedback_files: feedback_files.transpose()?,
            is_single: class.submissions.len() == 1,
            sole_feedback: None,
            takes_stdout,
        })
    }

    /// Writes the gradebook, and then what is made from it.
    pub(super) fn finish(&mut self, rubric: &Rubric) -> Result<()> {
        self.gradebook.finish(rubric)?;
        self.canvas.iter().try_for_each(|canvas| canvas.write(&self.gradebook.rows()))
    }

    /// Whether a submission must be run for its feedback, even if its row is kept.
    pub(super) fn lacks_feedback(&self, submission: &Submission) -> bool {
        self.gradescope.is_some()
            || self.feedback_files.as_ref().is_some_and(|files| files.lacks(submission))
    }

    /// Writes one team's feedback, wherever it is wanted.
    pub(super) fn give_feedback(
        &mut self,
        submission: &Submission,
        marks: &Marks,
        rubric: &Rubric,
    ) -> Result<()> {
        let text = feedback::text(submission, marks, rubric);
        self.feedback_files.iter().try_for_each(|files| files.write(submission, &text))?;
        if let Some(file) = &self.gradescope {
            file.write(gradescope::results(submission, marks, rubric).as_bytes())?;
        }
        self.sole_feedback = self.is_single.then_some(text);
        Ok(())
    }
}
