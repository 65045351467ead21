//! One row of the gradebook: as we write it, and as we read it back with any edits.

use std::fmt::{self, Display};

use crate::classroom::Rubric;
use crate::classroom::intake::{Submission, plain_id};
use crate::classroom::marking::Marks;
use crate::files::{Sheet, digest};
use crate::results::stats::Interval;
use crate::results::writer::{adjudicated_cell, rate_cells};
use crate::text::escape_controls;

pub(super) const BETWEEN_NOTES: &str = "; ";
pub(super) const GRADED: &str = "graded";
pub(super) const REVIEW: &str = "review";

/// Each column's name, with the text that goes in it.
pub type Cells = Vec<(&'static str, String)>;

/// The cells for a submission's marks. The checksum is added once they are in the sheet.
pub fn cells(submission: &Submission, marks: &Marks, digest: &Digest, rubric: &Rubric) -> Cells {
    let (owner, tally) = (&submission.owner, &marks.tally);
    let mut cells = vec![("team", owner.team.clone()), ("total", marks.total().to_string())];
    let scored = marks.parts.iter().filter(|part| part.is_scored());
    cells.extend(scored.map(|part| (part.name, part.points.to_string())));
    cells.push(("games", tally.games().to_string()));
    cells.extend(rate_cells(tally.win_rate().map(|rate| (rate, tally.interval()))));
    cells.extend([
        ("forfeits", tally.own_forfeits().to_string()),
        ("notes", escape_controls(&marks.notes.join(BETWEEN_NOTES))),
        ("submission", submission.name.clone()),
        ("digest", digest.to_string()),
    ]);
    if let (column, Some(cell)) = adjudicated_cell(rubric.adjudicate) {
        cells.push((column, cell));
    }
    cells.extend(site_cells(submission));
    cells.push(("status", if marks.needs_review { REVIEW } else { GRADED }.into()));
    cells
}

/// What a course site says of a submission.
pub(super) fn site_cells(submission: &Submission) -> [(&'static str, String); 3] {
    [
        ("student", submission.owner.student.clone()),
        ("student_id", submission.owner.student_id.clone()),
        ("late", if submission.is_late { "yes" } else { "" }.into()),
    ]
}

/// The columns that we write under one rubric.
#[derive(Clone)]
pub(super) struct Columns {
    pub all: Vec<&'static str>,
    /// The columns that add up to the total.
    marks: Vec<&'static str>,
}

impl Columns {
    pub fn of(rubric: &Rubric) -> Self {
        let nothing = Marks::nothing(rubric, String::new());
        let cells = cells(&Submission::default(), &nothing, &Digest::default(), rubric);
        let scored = nothing.parts.iter().filter(|part| part.is_scored());
        Self {
            all: cells.into_iter().map(|(column, _)| column).chain(["checksum"]).collect(),
            marks: scored.map(|part| part.name).collect(),
        }
    }

    /// Whether we write this column.
    pub fn has(&self, column: &str) -> bool {
        self.all.iter().any(|own| own.eq_ignore_ascii_case(column))
    }

    /// The checksum of a row's cells as they are now. It has one part for the total and one for the
    /// other cells. The digest is left out: it depends on the secret seed, and students' feedback
    /// files refer to the checksum.
    pub fn checksum(&self, sheet: &Sheet, row: usize) -> String {
        let rest = self.all.iter().filter(|name| !["total", "digest", "checksum"].contains(name));
        let total = digest([loosely(sheet.get(row, "total"))]);
        let rest = digest(rest.map(|column| loosely(sheet.get(row, column))));
        // The letters keep a spreadsheet from taking it for a number.
        format!("t{}-r{}", &total[..6], &rest[..6])
    }
}

/// What a row was graded on.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Digest {
    /// A digest of the rubric, the deals and the opponent.
    pub terms: String,
    /// A digest of the submission's files, and of any corrections that the list makes to it.
    pub contents: String,
    /// The number of games that were asked for.
    pub games: u64,
    /// Whether a list of submissions corrected anything in that grading.
    pub needs_list: bool,
}

impl Digest {
    fn parse(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split('-').collect();
        let [terms, contents, games, ..] = parts[..] else { return None };
        Some(Self {
            terms: terms.into(),
            contents: contents.into(),
            games: games.parse().ok()?,
            needs_list: parts.len() > 3,
        })
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = if self.needs_list { "-list" } else { "" };
        write!(f, "{}-{}-{}{list}", self.terms, self.contents, self.games)
    }
}

/// A row's total, as the instructor has left it.
#[derive(Clone, PartialEq)]
pub enum Total {
    Points(f64),
    /// Such as `EX`, for a student who is excused.
    Text(String),
    Blank,
}

impl Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Text(text) => f.pad(text),
            Self::Blank => f.pad("?"),
        }
    }
}

/// A row as it is now, with any edits. Control characters are escaped, so its texts are safe to
/// print.
#[derive(Clone)]
pub struct GradeRow {
    pub team: String,
    pub student: String,
    pub student_id: String,
    pub submission: String,
    pub total: Total,
    /// `None` if some mark is not a number.
    pub sum_of_marks: Option<f64>,
    pub has_played: bool,
    pub win_rate: Option<f64>,
    pub interval: Option<Interval>,
    pub is_adjudicated: bool,
    pub notes: Vec<String>,
    /// `None` for a row that a person has added.
    pub digest: Option<Digest>,
    /// The checksum that was written with the row. It is empty in a row from an older release.
    pub checksum: String,
    /// Whether the status is `review`, and the instructor has not typed a total.
    pub needs_review: bool,
    pub is_total_edited: bool,
    /// Whether `total` is a partner's, which is what Canvas gets for this student.
    pub has_partners_total: bool,
    /// Whether a cell in one of our columns was edited. A row without a checksum counts as edited.
    pub may_be_edited: bool,
}

impl GradeRow {
    /// Reads a row of a sheet.
    pub(super) fn read(sheet: &Sheet, row: usize, columns: &Columns) -> Self {
        let text = |column| escape_controls(sheet.get(row, column));
        let number = |column| number(sheet.get(row, column));
        let total = match number("total") {
            Some(points) => Total::Points(points),
            None if text("total").is_empty() => Total::Blank,
            None => Total::Text(text("total")),
        };
        let sum: Option<f64> = columns.marks.iter().map(|&column| number(column)).sum();
        let sum_of_marks = sum.map(|sum| (sum * 1e6).round() / 1e6);

        let checksum = text("checksum").to_lowercase();
        let checksum_now = columns.checksum(sheet, row);
        let is_total_edited = match checksum.split_once('-') {
            Some((of_total, _)) => !checksum_now.starts_with(of_total),
            None => sum_of_marks.map(Total::Points).as_ref() != Some(&total),
        };
        let notes = text("notes");
        Self {
            team: text("team"),
            student: text("student"),
            student_id: plain_id(&text("student_id")),
            submission: text("submission"),
            total,
            sum_of_marks,
            has_played: number("games") != Some(0.0),
            win_rate: number("win_rate"),
            interval: number("ci_low").zip(number("ci_high")).map(|(low, high)| low..=high),
            is_adjudicated: text("adjudicated").eq_ignore_ascii_case("true"),
            notes: notes.split_terminator(BETWEEN_NOTES).map(String::from).collect(),
            digest: Digest::parse(&text("digest")),
            needs_review: text("status").eq_ignore_ascii_case(REVIEW) && !is_total_edited,
            is_total_edited,
            has_partners_total: false,
            may_be_edited: checksum != checksum_now,
            checksum,
        }
    }

    /// Whether a mark was edited, and the total was left as it was.
    pub fn has_stale_total(&self) -> bool {
        !self.is_total_edited && self.sum_of_marks.map(Total::Points).as_ref() != Some(&self.total)
    }
}

/// Parses a number, which may have a decimal point or a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A form of a cell for comparing, which ignores the changes that a spreadsheet makes by itself,
/// such as `007` to `7`, or `true` to `TRUE`.
pub(super) fn loosely(cell: &str) -> String {
    match number(cell.trim_start_matches('\'')) {
        Some(number) => number.to_string(),
        None => cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""),
    }
}
