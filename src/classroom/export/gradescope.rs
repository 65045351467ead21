//! Gradescope's autograder, and its `results.json`.

use std::path::Path;

use anyhow::Result;
use rand::TryRng;
use rand::rngs::SysRng;
use serde_json::json;

use crate::classroom::Rubric;
use crate::classroom::gradebook::{GradeRow, Total};
use crate::classroom::intake::Submission;
use crate::classroom::marking::feedback::{summary, title};
use crate::classroom::marking::{Mark, Marks};
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Notify, Output, read_text};
use crate::text::indented;

/// The format of our output. Gradescope's default is HTML, which would swallow `ArrayList<String>`.
const FORMAT: &str = "text";

/// One file of an autograder.
pub struct AutograderFile {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

/// The files to zip: the two scripts, the rubric with a secret seed, and the running binary. Without
/// a path, the rubric is the built-in one.
pub fn autograder(rubric: Option<&Path>) -> Result<[AutograderFile; 4]> {
    let opponent = Rubric::read(rubric)?.opponent.unwrap_or_default();
    let opponents_file = opponent.split(':').next().unwrap_or_default();
    if rubric.is_some_and(|rubric| rubric.with_file_name(opponents_file).is_file())
        && !opponent.is_empty()
    {
        refuse!(
            "the rubric's opponent, {opponents_file}, is a file, which the autograder would lack\n\
             give a rubric with a built-in opponent; you can then add your own to the folder and to rubric.toml"
        );
    }
    let text = rubric.map_or(Ok(Rubric::BUILT_IN.into()), read_text)?;
    // The seed has 15 digits, which is the most that a spreadsheet keeps.
    let seed = 10u64.pow(14) + SysRng.try_next_u64()? % (9 * 10u64.pow(14));
    let file = |name, bytes, is_program| AutograderFile { name, bytes, is_program };
    Ok([
        file("setup.sh", include_str!("autograder/setup.sh").into(), true),
        file("run_autograder", include_str!("autograder/run_autograder").into(), true),
        file("rubric.toml", Rubric::with_secret_seed(&text, seed)?.into(), false),
        file("gauntlet", std::fs::read(std::env::current_exe()?)?, true),
    ])
}

/// The `results.json` for a graded submission. The score is the total in its gradebook `row`.
pub fn results(submission: &Submission, marks: &Marks, row: &GradeRow, rubric: &Rubric) -> String {
    let test = |part: &Mark| {
        json!({
            "name": title(part),
            "score": part.points,
            "max_score": part.out_of,
            "status": if part.passed { "passed" } else { "failed" },
            "output": indented(&part.feedback, ""),
            "output_format": FORMAT,
            "visibility": "visible",
        })
    };
    let percent = (marks.tally.win_rate().unwrap_or(0.0) * 1e5).round() / 1e3;
    let score = if let Total::Points(points) = row.total { points } else { marks.total() };
    let mut output = summary(submission, marks, rubric);
    if score != marks.total() {
        output += &format!("\n\nYour instructor has set the total to {score}.");
    } else if row.needs_review {
        output += "\n\nIf you cannot mend this, tell your instructor: it may not be your fault.";
    }
    let results = json!({
        "score": score,
        "output": output,
        "output_format": FORMAT,
        "tests": marks.parts.iter().map(test).collect::<Vec<_>>(),
        "leaderboard": [{ "name": "win rate (%)", "value": percent }],
    });
    format!("{results:#}\n")
}

/// Writes results that say why there was no grading, unless that would replace one of `inputs`.
pub fn write_failure(
    path: &Path,
    error: &anyhow::Error,
    inputs: &Inputs,
    notify: Notify,
) -> Result<()> {
    // Students read this, so only the error's first line is shown. A later one may quote the
    // rubric.
    let cause = format!("{error:#}").lines().next().unwrap_or_default().to_owned();
    let output =
        format!("This could not be graded: {cause}\nTell your instructor: the 0 is not your mark.");
    let results = json!({ "score": 0, "output": output, "output_format": FORMAT, "tests": [] });
    Output::open(path, FileKind::GRADESCOPE, inputs, notify)?
        .write(format!("{results:#}\n").as_bytes())
}
