//! Marks for the team that earned them: as text, and for Gradescope.

use serde_json::json;

use super::marks::{LEGAL_PLAY, Mark, WIN_RATE};
use super::{Marks, Rubric, Submission};
use crate::text::{escape_controls, indented};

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

/// Gradescope's `results.json`.
pub fn gradescope(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    let test = |part: &Mark| {
        json!({
            "name": title(part),
            "score": part.points,
            "max_score": part.out_of,
            "status": if part.passed { "passed" } else { "failed" },
            "output": indented(&part.feedback, ""),
            "visibility": "visible",
        })
    };
    let percent = (marks.tally.win_rate().unwrap_or(0.0) * 1e5).round() / 1e3;
    let results = json!({
        "score": marks.total(),
        "output": summary(submission, marks, rubric),
        "tests": marks.parts.iter().map(test).collect::<Vec<_>>(),
        "leaderboard": [{ "name": "win rate (%)", "value": percent }],
    });
    format!("{results:#}\n")
}

fn summary(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    let obstacle = marks
        .obstacle
        .as_ref()
        .map(|why| format!("\n\nIt could not play:\n{}", indented(why, "  ")));
    let binding = marks
        .binding
        .as_ref()
        .map(|binding| format!("\nIt plays through {}.", escape_controls(binding)));
    let (team, file) = (&submission.team, submission.file_name());
    let player = marks.player.as_ref().map(|player| format!("{player} in ")).unwrap_or_default();
    let (total, out_of) = (marks.total(), rubric.out_of());
    format!(
        "{team}: {total} of {out_of}, for {player}{file}{}",
        obstacle.or(binding).unwrap_or_default()
    )
}

fn title(part: &Mark) -> &'static str {
    match part.name {
        LEGAL_PLAY => "legal play",
        WIN_RATE => "win rate",
        helper => helper,
    }
}
