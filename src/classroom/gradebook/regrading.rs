//! Decides which of the instructor's edits survive when a row is graded again, and which rows need
//! review because partners' marks differ.

use super::row::{BETWEEN_NOTES, Cells, GRADED, GradeRow, REVIEW};
use crate::text::group_by;

/// The start of the note for a row whose marks changed after the instructor had typed a total.
const TYPED_TOTAL: &str = "you had typed a total of ";
/// The start of the note for a row whose marks differ from a partner's.
const PARTNERS_DIFFER: &str = "a partner's marks differ: ";

/// What becomes of the instructor's decisions when a row is graded again.
pub(super) enum Decisions {
    /// These cells, if there are any, keep the values that the instructor gave them.
    Kept(Cells),
    /// The row needs review, for the reason in this note.
    InDoubt(String),
}

impl Decisions {
    /// Compares the `old` row with the freshly graded `new` one. `old_total` is the text of the old
    /// row's total, exactly as it was typed.
    pub fn of(old: &GradeRow, old_total: &str, new: &GradeRow) -> Self {
        let of_total =
            |row: &GradeRow| row.checksum.split_once('-').map(|(total, _)| total.to_owned());
        let has_same_marks = match of_total(old) {
            Some(then) => Some(then) == of_total(new),
            None => old.sum_of_marks == new.sum_of_marks,
        };
        if old.is_total_edited && has_same_marks {
            return Self::Kept(vec![("total", old_total.into())]);
        } else if old.is_total_edited && old.total != new.total {
            let (typed, now) = (&old.total, &new.total);
            return Self::InDoubt(format!(
                "{TYPED_TOTAL}{typed}, and its marks now add up to {now}"
            ));
        }
        // The row stays in review until the instructor settles it, however often it is graded
        // again.
        if let Some(note) = old.notes.iter().find(|note| note.starts_with(TYPED_TOTAL))
            && old.needs_review
        {
            return Self::InDoubt(note.clone());
        }
        // A status that the instructor may have set holds for the same files and the same marks.
        let contents = |row: &GradeRow| row.digest.as_ref().map(|digest| digest.contents.clone());
        let is_same = has_same_marks && contents(old) == contents(new);
        if is_same && old.may_be_edited && !old.checksum.is_empty() {
            let status = if old.needs_review { REVIEW } else { GRADED };
            return Self::Kept(vec![("status", status.into())]);
        }
        Self::Kept(Vec::new())
    }
}

/// The cells that mark `row` for review, with `reason` as its first note.
pub(super) fn held_for_review(row: &GradeRow, reason: &str) -> Cells {
    let others = row.notes.iter().map(String::as_str).filter(|note| *note != reason);
    let notes: Vec<&str> = [reason].into_iter().chain(others).collect();
    vec![("status", REVIEW.into()), ("notes", notes.join(BETWEEN_NOTES))]
}

/// The index and the note of each row that needs review because a partner's marks differ. A row is
/// skipped if it already has such a note or a typed total, since the instructor has then seen it.
pub(super) fn differing_partners(
    rows: &[GradeRow],
    team_of: impl Fn(&GradeRow) -> String,
) -> Vec<(usize, String)> {
    let has_note = |row: &GradeRow| row.notes.iter().any(|note| note.starts_with(PARTNERS_DIFFER));
    // A partner who only wrote "see my team" has no marks to differ.
    let has_marks = |(_, row): &(usize, &GradeRow)| {
        let is_in_doubt = row.needs_review || (row.may_be_edited && !row.has_played);
        row.digest.is_some() && (!is_in_doubt || has_note(row))
    };
    let mut held = Vec::new();
    for team in group_by(rows.iter().enumerate().filter(has_marks), |(_, row)| team_of(row)) {
        for &(place, row) in team.iter().filter(|(_, row)| !has_note(row) && !row.is_total_edited) {
            let differs = |other: &&GradeRow| {
                other.sum_of_marks != row.sum_of_marks && other.total != row.total
            };
            if let Some(other) = team.iter().map(|(_, other)| *other).find(differs) {
                held.push((
                    place,
                    format!("{PARTNERS_DIFFER}{} has {}", other.submission, other.total),
                ));
            }
        }
    }
    held
}
