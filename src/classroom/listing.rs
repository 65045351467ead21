//! `grade --list`: what would be graded, found without running anything.

use anyhow::{Result, ensure};

use super::gradebook::Gradebook;
use super::intake::{Submission, list};
use super::marking::stage_all;
use super::{GradeOptions, Rubric};
use crate::files::{FileKind, Notify, Output};

/// A submission, and what was found in it.
pub struct Listed {
    pub submission: Submission,
    /// The player's path within the submission, if it has one.
    pub player: Option<String>,
    /// Notes for the instructor. If there is no player, the first note says why.
    pub notes: Vec<String>,
}

/// Finds each submission's player, and writes the list to `--out` if that is given. Also returns
/// whether that was standard output.
pub fn list_submissions(
    options: &GradeOptions,
    rubric: &Rubric,
    notify: Notify,
) -> Result<(Vec<Listed>, bool)> {
    let kind =
        if options.submissions.is_some() { FileKind::CORRECTED_LIST } else { FileKind::LIST };
    let [out] = Output::open_all([(options.out.as_deref(), kind)], &options.inputs(), notify)?;
    if let Some(path) = out.as_ref().and_then(Output::existing) {
        ensure!(
            !Gradebook::is_any_at(path),
            "with --list, --out is the list of submissions, and it names a gradebook\nname another file"
        );
    }

    let class = options.class(rubric.search(), true, notify)?;
    let staged = stage_all(&class.submissions, rubric.search())?;
    let mut listed = Vec::new();
    for index in class.only(options.only.as_deref())? {
        let (submission, staged) = (class.submissions[index].clone(), &staged[index]);
        let obstacle = staged.source.as_ref().err().map(|why| why.replace('\n', ": "));
        let notes = obstacle.map(|why| format!("none: {why}")).into_iter();
        let others = staged.doubt.iter().chain(&submission.notes).chain(&staged.notes);
        let notes = notes.chain(others.cloned()).collect();
        listed.push(Listed { submission, player: staged.player.clone(), notes });
    }

    let Some(out) = &out else { return Ok((listed, false)) };
    let mut rows = Vec::new();
    for Listed { submission, player, notes } in &listed {
        for upload in &submission.uploads {
            // Only the main upload's row names the player, so there is just one cell to correct.
            if upload.label() == submission.name {
                rows.push((upload, player.clone().unwrap_or_default(), notes.join("; ")));
            } else {
                rows.push((upload, String::new(), String::new()));
            }
        }
    }
    let advice = "left out; give it a team to grade it";
    rows.extend(class.left_out.iter().map(|upload| (upload, String::new(), advice.into())));
    out.write(&list::bytes(rows.into_iter()))?;
    Ok((listed, out.is_stdout()))
}
