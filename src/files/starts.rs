//! Reads files of starting positions.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Table, TableRow, read_text};
use crate::Game;
use crate::text::numbers::{formatted_number, unambiguous};
use crate::text::{escape_controls, shortened};

/// The positions in a file, with the other cells of any table that they were in.
pub struct Starts<G> {
    pub positions: Vec<G>,
    /// The header of a table with a `position` column. It is empty for any other file.
    pub header: Vec<String>,
    /// Each position's row of that table.
    pub rows: Vec<Vec<String>>,
}

impl<G: Game> Starts<G> {
    /// Positions that come from no table.
    pub fn of(positions: Vec<G>) -> Self {
        Self { positions, header: Vec::new(), rows: Vec::new() }
    }

    /// Reads a file, or for `-` standard input. It may hold one position on each line, a table with
    /// a `position` column, or a log, whose deals are in its `start` column.
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let starts = if let Some(table) = Table::with_column(&text, "position") {
            let rows = table.records().map(|row| row.texts()).collect();
            Self { positions: from_table(&table, path)?, header: table.header(), rows }
        } else if let Some(log) = Table::with_column(&text, "start") {
            Self::of(from_table(&log, path)?)
        } else {
            Self::of(from_lines(&text, path)?)
        };
        ensure!(!starts.positions.is_empty(), "{} holds no positions", path.display());
        Ok(starts)
    }
}

impl TableRow<'_> {
    /// The position in `column`.
    pub fn position<G: Game>(&self, column: &str) -> Result<G> {
        position(self.get(column))
    }
}

/// Reads the `position` column of a table, or the distinct deals in the `start` column of a log.
fn from_table<G: Game>(table: &Table, path: &Path) -> Result<Vec<G>> {
    let column = if table.has("position") { "position" } else { "start" };
    table.require(column).with_context(|| path.display().to_string())?;

    let mut starts = Vec::new();
    let mut deals = HashSet::new();
    for row in table.records() {
        let place = || format!("{}, line {}", path.display(), row.line);
        ensure!(!row.is_total(), "{}: this row looks like a total\ndelete it", place());
        ensure!(
            !row.overflows(),
            "{}: this row has more cells than the header\n\
             write a number like 1,000 without its comma, or name every column",
            place()
        );

        // A log repeats each deal for both games of a pair, and again in every matchup.
        let cell = row.get(column);
        if column == "start"
            && let Ok(game_number) = formatted_number(row.get("number"))
        {
            let is_new = deals.insert((game_number / 2, cell.to_owned()));
            if !is_new {
                continue;
            }
        }

        // Where semicolons separate cells, the decimal mark is a comma, so a point can only group
        // thousands.
        let start =
            if table.has_semicolons() { position(cell) } else { unambiguous_position(cell) };
        starts.push(start.with_context(place)?);
    }
    Ok(starts)
}

/// Reads one position from each line, skipping blank lines and comments.
fn from_lines<G: Game>(text: &str, path: &Path) -> Result<Vec<G>> {
    let mut starts = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let cell = lone_cell(line);
        if !cell.is_empty() && !cell.starts_with('#') {
            let place = || format!("{}, line {}", path.display(), index + 1);
            starts.push(unambiguous_position(cell).with_context(place)?);
        }
    }
    Ok(starts)
}

/// Like [`position`], but refuses a number whose point could be a decimal mark or group thousands.
fn unambiguous_position<G: Game>(cell: &str) -> Result<G> {
    position(unambiguous(cell).map_err(anyhow::Error::msg)?)
}

/// Parses a position, which a spreadsheet may have formatted as a number such as `1,000`.
fn position<G: Game>(cell: &str) -> Result<G> {
    ensure!(!cell.is_empty(), "the position is missing");
    let why = match cell.parse() {
        Ok(position) => return Ok(position),
        Err(why) => why,
    };
    if let Ok(number) = formatted_number(cell)
        && let Ok(position) = number.to_string().parse()
    {
        return Ok(position);
    }
    bail!("'{}' is no position of {}: {why}", escape_controls(&shortened(cell, 40)), G::NAME)
}

/// Strips the quotes and separators that a spreadsheet puts around the only cell of a line.
fn lone_cell(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c))
}
