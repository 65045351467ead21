//! Grades the teams side by side, and keeps what is finished whatever happens.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Result, bail};

use super::gradebook::Row;
use super::layout::is_holder;
use super::listing::{Listed, list};
use super::marks::Mark;
use super::outputs::Outputs;
use super::{Class, Grader, Options, Outcome, Rubric, Submission, feedback};
use crate::Game;
use crate::error::refuse;
use crate::files::Notify;
use crate::strategies::Roster;

/// How far a grading has come.
pub struct Progress<'a> {
    pub done: usize,
    /// The team that was finished last.
    pub latest: &'a str,
    /// Once, for a single submission: its helpers' marks, which are known before its games start.
    pub helpers: Option<String>,
}

/// A class, or a part of it, on its way to a gradebook.
pub struct Grading<G: Game> {
    grader: Arc<Grader<G>>,
    submissions: Vec<Submission>,
    /// For each submission, its row once it has one.
    rows: Vec<Option<Row>>,
    pub outputs: Outputs,
    jobs: usize,
    /// Keeps an unpacked zip.
    _class: Class,
}

impl<G: Game> Grading<G> {
    /// Checks all that can be checked before the first submission runs.
    pub fn prepare(
        roster: &Roster<G>,
        mut rubric: Rubric,
        options: &Options,
        notify: Notify,
    ) -> Result<Self> {
        rubric.adjudicate = options.adjudicate.unwrap_or(rubric.adjudicate);
        let mut class = find_class(options, &rubric)?;
        if class.submissions.len() > 1 {
            list(&mut class, rubric.search())?;
        }
        let submissions = class.only(options.only.as_deref())?;
        if options.gradescope.is_some() && submissions.len() > 1 {
            refuse!("--gradescope is for a single submission, and there are {}", submissions.len());
        }
        let grader = Grader::new(roster, rubric, options, submissions.len())?;
        let outputs = Outputs::open(options, &class, &grader.rubric, &grader.terms, notify)?;
        class.left_out.iter().chain(&grader.warnings(roster)?).for_each(|note| notify(note));
        let rows = outputs.gradebook.rows_to_keep(&submissions);
        Ok(Self {
            grader: Arc::new(grader),
            submissions,
            rows,
            outputs,
            jobs: options.jobs,
            _class: class,
        })
    }

    /// Grades until all are done, or `watch` breaks.
    pub fn run(
        &mut self,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        self.outputs.gradebook.begin()?;
        let flow = self.grade_all(watch)?;
        if flow.is_break() {
            self.outputs.gradebook.checkpoint()?;
        } else {
            self.outputs.finish(&self.grader.rubric)?;
            if let Some(why) = self.grader.preparer.missing_language() {
                bail!(
                    "a submission has 0 because this machine cannot run it: {why}\n\
                     put that right, and grade again; --resume keeps the other rows"
                );
            }
        }
        Ok(flow)
    }

    fn grade_all(
        &mut self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (sender, outcomes) = mpsc::channel();
        let (helpers_sender, helpers) = mpsc::channel();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        for (index, submission) in self.submissions.iter().cloned().enumerate() {
            let (grader, sender) = (self.grader.clone(), sender.clone());
            let earlier = self.rows[index].clone();
            let lacks_feedback = self.outputs.lacks_feedback(&submission);
            let (helpers_sender, is_single) = (helpers_sender.clone(), self.outputs.is_single);
            pool.spawn_fifo(move || {
                let on_helpers = |marks: &[Mark]| {
                    if is_single && !marks.is_empty() {
                        let _ = helpers_sender.send(feedback::list(marks));
                    }
                };
                // Nobody listens once the run has been stopped.
                let _ = sender.send((
                    index,
                    grader.grade(&submission, earlier.as_ref(), lacks_feedback, &on_helpers),
                ));
            });
        }
        let (mut done, mut latest) = (0, "");
        while done < self.submissions.len() {
            let arrival = outcomes.recv_timeout(Duration::from_millis(50));
            if watch(Progress { done, latest, helpers: helpers.try_recv().ok() }).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            let Ok((index, outcome)) = arrival else { continue };
            let (submission, Outcome { marks, keeps_row }) = (&self.submissions[index], outcome?);
            (done, latest) = (done + 1, &submission.team);
            let Some(marks) = marks else { continue };
            // In this order, a row that is kept after a kill has its feedback.
            self.outputs.give_feedback(submission, &marks, &self.grader.rubric)?;
            if !keeps_row {
                self.outputs.gradebook.record(self.rows[index].insert(Row::new(
                    submission,
                    &marks,
                    &self.grader.rubric,
                )));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// How many submissions are to be graded.
    pub fn team_count(&self) -> usize {
        self.submissions.len()
    }

    /// Their rows so far.
    pub fn rows(&self) -> Vec<&Row> {
        self.rows.iter().flatten().collect()
    }

    /// Whether more games may change some row's tier.
    pub fn has_straddle(&self) -> bool {
        let mut intervals = self.rows.iter().flatten().filter_map(Row::interval);
        intervals.any(|interval| self.grader.rubric.straddle_note(&interval).is_some())
    }
}

/// Each submission that would be graded, with its player. It runs nothing, and writes nothing.
pub fn preview(
    options: &Options,
    rubric: &Rubric,
    notify: Notify,
) -> Result<Vec<(Submission, Listed)>> {
    let mut class = find_class(options, rubric)?;
    class.left_out.iter().for_each(|note| notify(note));
    let listed = list(&mut class, rubric.search())?;
    let chosen: HashSet<_> =
        class.only(options.only.as_deref())?.into_iter().map(|one| one.path).collect();
    Ok(class
        .submissions
        .into_iter()
        .zip(listed)
        .filter(|(one, _)| chosen.contains(&one.path))
        .collect())
}

fn find_class(options: &Options, rubric: &Rubric) -> Result<Class> {
    let search = rubric.search();
    let class = Class::find(&options.path, search, &options.outputs());
    let has_several_players = |class: &Class| {
        class.submissions.iter().filter(|submission| is_holder(&submission.path, search)).count()
            > 1
    };
    // Gradescope shows a student nothing without its file, so a broken upload gets one too.
    let is_upload = options.gradescope.is_some() && options.only.is_none();
    let is_gradescopes = options.path.ends_with("submission");
    if is_upload && (is_gradescopes || !class.as_ref().is_ok_and(has_several_players)) {
        return Class::of_one(&options.path, search);
    }
    class
}
