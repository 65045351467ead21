//! Marks for the team that earned them: as text, and for Gradescope.

use serde_json::json;

use super::marks::{LEGAL_PLAY, Mark, WIN_RATE};
use super::{Marks, Rubric, Submission};
use crate::text::indented;

/// A short text, which says nothing of the seed or the deals.
pub fn text(submission: &Submission, marks: &Marks, rubric: &Rubric) -> String {
    let mut lines = vec![summary(submission, marks, rubric), String::new()];
    for part in &marks.parts {
        let score = match (part.is_scored(), part.passed) {
            (true, _) => format!("{}/{}", part.points, part.out_of),
            (false, passed) => if passed { "right" } else { "wrong" }.into(),
        };
        lines.push(format!("{score:>7}  {}", title(part)));
        lines.extend((!part.feedback.is_empty()).then(|| indented(&part.feedback, "           ")));
    }
    lines.join("\n") + "\n"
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
        .map(|why| format!("\n\nNothing could be tried:\n{}", indented(why, "  ")));
    let (team, file) = (&submission.team, submission.file_name());
    let player = marks.player.as_ref().map(|player| format!("{player} in ")).unwrap_or_default();
    let (total, out_of) = (marks.total(), rubric.out_of());
    format!("{team}: {total} of {out_of}, for {player}{file}{}", obstacle.unwrap_or_default())
}

fn title(part: &Mark) -> &'static str {
    match part.name {
        LEGAL_PLAY => "legal play",
        WIN_RATE => "win rate",
        helper => helper,
    }
}
