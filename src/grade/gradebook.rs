//! The gradebook: a row for each submission.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::enrolment::plain_id;
use super::marks::WIN_RATE;
use super::uploads::{Student, Upload};
use super::{Marks, Rubric, Submission};
use crate::files::{Record, Table, TextFormat, as_text, name_as_text, read_text, read_with_format};
use crate::results::writer::{adjudicated_cell, rate_cells};
use crate::stats::Interval;
use crate::text::escape_controls;

const BETWEEN_NOTES: &str = "; ";
/// What a course site says of a submission. Version 1 lacked these columns.
const FROM_SITE: [&str; 3] = ["student", "student_id", "late"];

/// A row's cells, in the order of [`columns`], as they are before [`as_text`].
#[derive(Clone)]
pub struct Row(Vec<(&'static str, String)>);

impl Row {
    /// The row for a submission's marks.
    pub(super) fn new(submission: &Submission, marks: &Marks, rubric: &Rubric) -> Self {
        Self::of(
            &submission.team,
            &submission.file_name(),
            site_cells(submission.student.as_ref(), submission.is_late),
            marks,
            rubric,
        )
    }

    fn of(
        team: &str,
        file_name: &str,
        from_site: [String; 3],
        marks: &Marks,
        rubric: &Rubric,
    ) -> Self {
        let tally = &marks.tally;
        let mut cells = vec![("team", team.into()), ("total", marks.total().to_string())];
        let scored = marks.parts.iter().filter(|part| part.is_scored());
        cells.extend(scored.map(|part| (part.name, part.points.to_string())));
        cells.push(("games", tally.games().to_string()));
        cells.extend(rate_cells(tally.win_rate().map(|rate| (rate, tally.interval()))));
        cells.extend([
            ("forfeits", tally.own_forfeits().to_string()),
            ("notes", escape_controls(&marks.notes.join(BETWEEN_NOTES))),
            ("submission", file_name.into()),
            ("digest", marks.digest.clone()),
        ]);
        let (column, adjudicated) = adjudicated_cell(rubric.adjudicate);
        cells.extend(adjudicated.map(|cell| (column, cell)));
        cells.extend(FROM_SITE.into_iter().zip(from_site));
        Self(cells)
    }

    /// The cell in `column`, which is empty if there is no such column.
    pub fn get(&self, column: &str) -> &str {
        self.cell(column).unwrap_or_default()
    }

    fn cell(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(column)).map(|(_, cell)| &**cell)
    }

    /// The number in `column`, with a decimal point or comma.
    pub fn number(&self, column: &str) -> Option<f64> {
        self.get(column).replace(',', ".").parse().ok()
    }

    /// The points that make up the total.
    pub(super) fn points(&self) -> impl Iterator<Item = Option<f64>> {
        let columns =
            self.0.iter().map(|(name, _)| *name).skip_while(|name| *name != "total").skip(1);
        columns.take_while(|name| *name != "games").map(|name| self.number(name))
    }

    /// The 95% interval of its win rate.
    pub(super) fn interval(&self) -> Option<Interval> {
        Some(self.number("ci_low")?..=self.number("ci_high")?)
    }

    /// Whether it has no points and no games, and so may be the grading's fault.
    pub fn is_unplayed(&self) -> bool {
        ["total", "games"].iter().all(|column| self.number(column) == Some(0.0))
    }

    /// Each of its notes.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.get("notes").split(BETWEEN_NOTES).filter(|note| !note.is_empty())
    }
}

fn site_cells(student: Option<&Student>, is_late: bool) -> [String; 3] {
    let Student { name, id } = student.cloned().unwrap_or_default();
    [name, id, if is_late { "yes" } else { "" }.into()]
}

/// The text of a gradebook with any of [`FROM_SITE`] that it lacks, read from its submissions' names.
fn with_site_columns(table: &Table) -> String {
    let files: Vec<PathBuf> =
        table.records_and_comments().map(|row| row.get("submission").into()).collect();
    let uploads: HashMap<&PathBuf, Upload> = files.iter().zip(Upload::all(&files)).collect();
    table.with_columns(FROM_SITE, |row| {
        let upload = &uploads[&PathBuf::from(row.get("submission"))];
        site_cells(upload.student.as_ref(), upload.is_late).map(|cell| name_as_text(&cell).into())
    })
}

fn columns(rubric: &Rubric) -> Vec<&'static str> {
    let Row(cells) =
        Row::of("", "", Default::default(), &Marks::nothing(rubric, String::new()), rubric);
    cells.into_iter().map(|(name, _)| name).collect()
}

/// A gradebook's text, which an instructor may have edited. Only the rows that are put change.
#[derive(Clone)]
pub struct Gradebook {
    text: String,
    format: TextFormat,
    columns: Vec<&'static str>,
}

impl Gradebook {
    /// A header and no rows.
    pub fn empty(rubric: &Rubric) -> Self {
        let columns = columns(rubric);
        Self { text: columns.join(",") + "\n", format: TextFormat::PLAIN, columns }
    }

    /// Reads one that has this rubric's columns, and adds those that version 1 lacked.
    pub fn read(path: &Path, rubric: &Rubric) -> Result<Self> {
        let (text, format) = read_with_format(path)?;
        let text = Table::with_column(&text, "team")
            .map_or(text.clone(), |table| with_site_columns(&table));
        let book = Self { text, format, columns: columns(rubric) };
        let foreign = || format!("{} is not a gradebook of this rubric", path.display());
        let table = book.table().with_context(foreign)?;
        for column in &book.columns {
            table.require(&column.to_lowercase()).with_context(foreign)?;
        }
        Ok(book)
    }

    /// The content of the file, saved as the instructor saved it.
    pub fn bytes(&self) -> Vec<u8> {
        self.format.encode(&self.text)
    }

    /// Whether the file is a gradebook of any rubric.
    pub fn is_any_at(path: &Path) -> bool {
        read_text(path).is_ok_and(|text| Table::with_column(&text, WIN_RATE).is_some())
    }

    /// Fails if any row was graded on other terms.
    pub fn on_terms(self, terms: &[String]) -> Result<Self> {
        let agrees =
            |digest: &str| digest.is_empty() || terms.iter().any(|terms| digest.starts_with(terms));
        ensure!(
            self.rows().iter().all(|row| agrees(row.get("digest"))),
            "the gradebook was made with another rubric, seed or deal options\n\
             give the same ones, so that every team gets the same deals\n\
             to grade afresh and keep that gradebook, name another --out"
        );
        Ok(self)
    }

    /// The rows, in the file's order.
    pub fn rows(&self) -> Vec<Row> {
        self.table()
            .iter()
            .flat_map(Table::records_and_comments)
            .map(|record| self.row(&record))
            .collect()
    }

    /// Our columns of a record.
    pub(super) fn row(&self, record: &Record) -> Row {
        Row(self
            .columns
            .iter()
            .map(|&column| (column, record.get(&column.to_lowercase()).into()))
            .collect())
    }

    /// The row of the submission with this file name, which is one of `present`.
    pub fn row_of(&self, file: &str, present: &[String]) -> Option<Row> {
        record_of(&self.table()?, file, present).map(|record| self.row(&record))
    }

    /// Replaces the submission's row, or a row of its student, or else its team, whose file is not
    /// among `present` any more, or else adds one in the order of the teams.
    pub fn put(&mut self, new: &Row, present: &[String]) {
        let Some(table) = self.table() else { return };
        let [team, file, id] = ["team", "submission", "student_id"].map(|column| new.get(column));
        let is_outdated = |row: &Record| {
            let is_theirs = match plain_id(row.get("student_id")) {
                other if other.is_empty() || id.is_empty() => row.get("team") == team,
                other => other == plain_id(id),
            };
            is_theirs && !present.iter().any(|name| name.trim() == row.get("submission"))
        };
        let is_later = |row: &Record| {
            (row.get("team").to_lowercase(), row.get("submission")) > (team.to_lowercase(), file)
        };
        let cell = |column: &str| {
            // Where no course site names the student, the instructor may have.
            let cell = new
                .cell(column)
                .filter(|cell| !(cell.is_empty() && FROM_SITE.contains(&column)))?;
            Some(match column {
                "team" | "submission" | "student" | "student_id" => name_as_text(cell).into(),
                "notes" => as_text(cell).into(),
                // A spreadsheet that separates with semicolons reads decimal commas.
                _ if table.has_semicolons() => cell.replace('.', ","),
                _ => cell.into(),
            })
        };
        let old = record_of(&table, file, present)
            .or_else(|| table.records_and_comments().find(is_outdated));
        self.text = match old {
            Some(row) => table.with_changed(&row, cell),
            None => table.with_added(table.records_and_comments().find(is_later).as_ref(), cell),
        };
    }

    /// Its header and records.
    pub(super) fn table(&self) -> Option<Table<'_>> {
        Table::with_column(&self.text, "team")
    }
}

/// Finds a submission's record, even if a spreadsheet has made `007` into `7`, or `true` into `TRUE`.
fn record_of<'a>(table: &'a Table, file: &str, present: &[String]) -> Option<Record<'a>> {
    let loosely = |name: &str| {
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        name.parse::<f64>().map_or(letters.to_lowercase(), |number| number.to_string())
    };
    let is_taken = |name: &str| name.is_empty() || present.iter().any(|other| other == name);
    let is_altered = |name: &str| loosely(name) == loosely(file) && !is_taken(name);
    let find = |test: &dyn Fn(&str) -> bool| {
        table.records_and_comments().find(|row| test(row.get("submission")))
    };
    find(&|name| name == file).or_else(|| find(&is_altered))
}
