//! Grades the teams side by side, and keeps what is finished whatever happens.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Result;

use super::outputs::Outputs;
use crate::Game;
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::grade::gradebook::Line;
use crate::grade::{Grader, Outcome, Submission};
use crate::platform::signals;

/// Grades `jobs` submissions at a time, until all are done or an interrupt comes.
pub fn grade_all<G: Game>(
    grader: Arc<Grader<G>>,
    submissions: Vec<Submission>,
    mut outputs: Outputs,
    jobs: usize,
) -> Result<Exit> {
    let earlier = outputs.finished_lines(&submissions);
    outputs.begin()?;
    signals::defer();
    let (sender, outcomes) = mpsc::channel();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    for (index, submission) in submissions.iter().cloned().enumerate() {
        let (grader, sender, earlier) = (grader.clone(), sender.clone(), earlier[index].clone());
        pool.spawn_fifo(move || {
            let outcome =
                grader.grade(&submission, earlier.as_ref().and_then(|line| line.get("digest")));
            // Nobody listens once the run has been stopped.
            let _ = sender.send((index, outcome));
        });
    }

    let (mut lines, total) = (earlier, submissions.len());
    let mut progress = Progress::new(total as u64, outputs.screen.quiet);
    let (mut done, mut latest) = (0, "");
    while done < total {
        progress.update(done as u64, format!("{done} of {total} teams  {latest}"));
        let arrival = outcomes.recv_timeout(Duration::from_millis(50));
        if signals::interrupted() {
            drop(progress);
            return outputs.interrupted(&finished(&lines), total);
        }
        let Ok((index, outcome)) = arrival else { continue };
        (done, latest) = (done + 1, &submissions[index].team);
        if let Outcome::Graded(marks) = outcome? {
            // In this order, a row that is kept after a kill has its feedback.
            outputs.give_feedback(&submissions[index], &marks, &grader.rubric)?;
            outputs.record(lines[index].insert(Line::new(&submissions[index], &marks)));
        }
    }
    drop(progress);
    outputs.finish(&finished(&lines))?;
    grader.check_languages()?;
    Ok(Exit::Done)
}

fn finished(lines: &[Option<Line>]) -> Vec<Line> {
    lines.iter().flatten().cloned().collect()
}
