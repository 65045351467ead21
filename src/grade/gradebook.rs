//! The gradebook: a row for each submission.

use std::path::Path;

use anyhow::{Context, Result};

use super::win_rate::STRADDLES;
use super::{Marks, Rubric, Submission};
use crate::files::{Record, Table, TextFormat, as_text, name_as_text, read_with_format};
use crate::report::results::rate_cells;
use crate::text::inert;

/// A row's cells, in the order of [`columns`], as they are before [`as_text`].
#[derive(Clone)]
pub struct Line(Vec<(&'static str, String)>);

impl Line {
    /// The row for a submission's marks.
    pub fn new(submission: &Submission, marks: &Marks) -> Self {
        Self::of(&submission.team, &submission.file_name(), marks)
    }

    fn of(team: &str, file_name: &str, marks: &Marks) -> Self {
        let tally = &marks.tally;
        let mut cells = vec![("team", team.into()), ("total", marks.total().to_string())];
        let scored = marks.parts.iter().filter(|part| part.is_scored());
        cells.extend(scored.map(|part| (part.name, part.points.to_string())));
        cells.push(("games", tally.games().to_string()));
        cells.extend(rate_cells(tally.win_rate().map(|rate| (rate, tally.interval()))));
        cells.extend([
            ("forfeits", tally.own_forfeits().to_string()),
            ("notes", inert(&marks.notes.join("; "))),
            ("submission", file_name.into()),
            ("digest", marks.digest.clone()),
        ]);
        Self(cells)
    }

    /// The cell in `column`, if there is such a column.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(column)).map(|(_, cell)| &**cell)
    }

    /// Whether its notes say that more games may change its tier.
    pub fn straddles_tier(&self) -> bool {
        self.get("notes").is_some_and(|notes| notes.contains(STRADDLES))
    }
}

fn columns(rubric: &Rubric) -> Vec<&'static str> {
    let Line(cells) = Line::of("", "", &Marks::nothing(rubric, String::new()));
    cells.into_iter().map(|(name, _)| name).collect()
}

/// A gradebook's text, which an instructor may have edited. Only the rows that are put change.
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

    /// Reads one that has this rubric's columns.
    pub fn read(path: &Path, rubric: &Rubric) -> Result<Self> {
        let (text, format) = read_with_format(path)?;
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

    /// The rows, in the file's order.
    pub fn lines(&self) -> Vec<Line> {
        let Some(table) = self.table() else { return Vec::new() };
        let line = |record: Record| {
            let cell = |&column: &&'static str| (column, record.get(&column.to_lowercase()).into());
            Line(self.columns.iter().map(cell).collect())
        };
        table.records().map(line).collect()
    }

    /// Replaces the submission's row, or a row of its team whose file is not among `present` any
    /// more, or else adds one in the order of the teams.
    pub fn put(&mut self, line: &Line, present: &[String]) {
        let Some(table) = self.table() else { return };
        let [team, file] =
            ["team", "submission"].map(|column| line.get(column).unwrap_or_default());
        let is_outdated = |row: &Record| {
            row.get("team") == team && !present.iter().any(|name| name == row.get("submission"))
        };
        let is_later = |row: &Record| {
            (row.get("team").to_lowercase(), row.get("submission")) > (team.to_lowercase(), file)
        };
        let cell = |column: &str| {
            let cell = line.get(column)?;
            Some(match column {
                "team" | "submission" => name_as_text(cell).into(),
                "notes" => as_text(cell).into(),
                // A spreadsheet that separates with semicolons reads decimal commas.
                _ if table.has_semicolons() => cell.replace('.', ","),
                _ => cell.into(),
            })
        };
        let own = table.records().find(|row| row.get("submission") == file);
        let old = own.or_else(|| table.records().find(is_outdated));
        self.text = match old {
            Some(row) => table.with_changed(&row, cell),
            None => table.with_added(table.records().find(is_later).as_ref(), cell),
        };
    }

    fn table(&self) -> Option<Table<'_>> {
        Table::with_column(&self.text, "team")
    }
}
