//! Whether replacing a gradebook would lose something that a person typed.

use std::collections::HashMap;

use super::Rubric;
use super::gradebook::{Gradebook, Row};
use super::marks::WIN_RATE;
use crate::files::Record;

/// The columns that more games change.
const FROM_GAMES: [&str; 9] =
    ["total", WIN_RATE, "games", "win_rate", "ci_low", "ci_high", "forfeits", "notes", "digest"];

/// Whether `old` says anything that `new` does not, other than figures that a grading wrote.
pub fn loses_edits(old: &Gradebook, new: &Gradebook, rubric: &Rubric) -> bool {
    let (Some(old_table), Some(new_table)) = (old.table(), new.table()) else { return true };
    let mut successors = HashMap::<String, Vec<Record>>::new();
    for record in new_table.records_and_comments() {
        successors.entry(record.get("submission").into()).or_default().push(record);
    }
    let survives = |record: Record| {
        let mut candidates = successors.get(record.get("submission")).into_iter().flatten();
        candidates.any(|successor| {
            let has = |cell| successor.filled().any(|own| own == cell);
            record.filled().all(has)
                || record.filled().all(|cell| FROM_GAMES.contains(&cell.0) || has(cell))
                    && is_as_graded(&old.row(&record), &new.row(successor), rubric)
        })
    };
    !(old_table.heading().eq(new_table.heading()) && old_table.records_and_comments().all(survives))
}

/// Whether the total, the tier and the notes are those that follow from the rest of the row.
fn is_as_graded(row: &Row, successor: &Row, rubric: &Rubric) -> bool {
    let sum: Option<f64> = row.points().sum();
    let adds_up =
        sum.zip(row.number("total")).is_some_and(|(sum, total)| (sum - total).abs() < 1e-6);
    let [tier, _] = rubric.tiers_around(row.number("win_rate"));
    let straddle = row.interval().and_then(|interval| rubric.straddle_note(&interval));
    let is_ours =
        |note| straddle.as_deref() == Some(note) || successor.notes().any(|own| own == note);
    adds_up
        && row.number(WIN_RATE) == Some(tier.map_or(0.0, |tier| tier.points.0))
        && row.notes().all(is_ours)
}
