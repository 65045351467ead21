//! Marks for the team that earned them, as text.

use super::marks::{LEGAL_PLAY, Mark, WIN_RATE};
use super::{Marks, Rubric, Submission};
use crate::text::{counted, escape_controls, indented};

/// A short text, which says nothing of the seed or the deals.
pub fn text(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    format!("{}\n\n{}\n", summary(submission, marks, rubric), list(&marks.parts))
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
        lines.extend((!mark.feedback.is_empty()).then(|| indented(&mark.feedback, "           ")));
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
    let others = submission.uploads.len() as u64 - 1;
    let more = if others > 0 {
        format!(" and {}", counted(others, "other upload"))
    } else {
        String::new()
    };
    let (team, file) = (&submission.team, submission.file_name() + &more);
    let player = marks.player.as_ref().map(|player| format!("{player} in ")).unwrap_or_default();
    let (total, out_of) = (marks.total(), rubric.out_of());
    format!(
        "{team}: {total} of {out_of}, for {player}{file}{}",
        obstacle.or(binding).unwrap_or_default()
    )
}

/// A mark's name in words.
pub fn title(part: &Mark) -> &'static str {
    match part.name {
        LEGAL_PLAY => "legal play",
        WIN_RATE => "win rate",
        helper => helper,
    }
}
