//! Writes a team's marks as feedback text.

use super::marks::{COMPILES, LEGAL_PLAY, Mark, Marks, SMART_PLAYER, STUPID_PLAYER, WIN_RATE};
use crate::classroom::Rubric;
use crate::classroom::intake::Submission;
use crate::text::{counted, escape_controls, indented};

/// The whole feedback for a submission. It says nothing of the seed or the deals.
pub fn text(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    let summary = summary(submission, marks, rubric);
    // A list of zeros would bury the reason why the player could not play.
    if marks.obstacle.is_some() && marks.parts.iter().all(|mark| mark.points == 0.0) {
        return format!("{summary}\n");
    }
    format!("{summary}\n\n{}\n", list(&marks.parts))
}

/// A line for each mark, with its feedback under it.
pub fn list(marks: &[Mark]) -> String {
    let mut lines = Vec::new();
    for mark in marks {
        let score = match (mark.is_scored(), mark.passed) {
            (true, _) => format!("{}/{}", mark.points, mark.out_of),
            (false, passed) => if passed { "right" } else { "wrong" }.into(),
        };
        lines.push(format!("{score:>7}  {}", title(mark)));
        if !mark.feedback.is_empty() {
            lines.push(indented(&mark.feedback, "           "));
        }
    }
    lines.join("\n")
}

/// The total, and how the player was found or why it could not play.
pub fn summary(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    let obstacle = marks
        .obstacle
        .as_ref()
        .map(|why| format!("\n\nIt could not play:\n{}", indented(why, "  ")));
    let binding = marks
        .binding
        .as_ref()
        .map(|binding| format!("\nIt plays through {}.", escape_controls(binding)));
    let (team, name) = (&submission.owner.team, &submission.name);
    let others = counted(submission.uploads.len() as u64 - 1, "other upload");
    let graded = match (&marks.player, submission.uploads.len()) {
        (None, 1) => name.clone(),
        (None, _) => format!("{name} and {others}"),
        (Some(player), 1) => format!("{player} in {name}"),
        (Some(player), count) => format!("{player}, among {count} uploads"),
    };
    let (total, out_of) = (marks.total(), rubric.out_of());
    format!("{team}: {total} of {out_of}, for {graded}{}", obstacle.or(binding).unwrap_or_default())
}

/// A mark's name in words.
pub fn title(part: &Mark) -> &'static str {
    match part.name {
        LEGAL_PLAY => "legal play",
        WIN_RATE => "win rate",
        SMART_PLAYER => "smart player",
        STUPID_PLAYER => "stupid player",
        COMPILES => "every source compiles",
        helper => helper,
    }
}
