//! Files of positions.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Table, read_text};
use crate::Game;
use crate::numbers::{formatted_number, unambiguous};
use crate::text::{escape_controls, shortened};

/// Reads a position a line, the `position` column of a table, or the deals of a log.
pub fn read_starts<G: Game>(path: &Path) -> Result<Vec<G>> {
    let text = read_text(path)?;
    let table =
        Table::with_column(&text, "position").or_else(|| Table::with_column(&text, "start"));
    // Where semicolons separate, a comma is the decimal mark, and so a point groups thousands.
    let has_points = table.as_ref().is_some_and(Table::has_semicolons);
    let read = |line: usize, cell: &str| {
        let cell =
            if has_points { Ok(cell) } else { unambiguous(cell).map_err(anyhow::Error::msg) };
        cell.and_then(position).with_context(|| format!("{}, line {line}", path.display()))
    };
    let mut starts = Vec::new();
    if let Some(table) = table {
        let column = if table.has("position") { "position" } else { "start" };
        table.require(column).with_context(|| path.display().to_string())?;
        let mut deals = HashSet::new();
        for row in table.records() {
            let (path, line) = (path.display(), row.line);
            ensure!(!row.is_total(), "{path}, line {line}: this row looks like a total\ndelete it");
            ensure!(
                !row.overflows(),
                "{path}, line {line}: this row has more cells than the header\n\
                 write a number like 1,000 without its comma, or name every column"
            );
            // A log has each deal twice in every matchup.
            let pair = formatted_number(row.get("number"))
                .ok()
                .filter(|_| column == "start")
                .map(|number| number / 2);
            if pair.is_none() || deals.insert((pair, row.get(column).to_owned())) {
                starts.push(read(line, row.get(column))?);
            }
        }
    } else {
        for (line, cell) in (1..).zip(text.lines().map(lone_cell)) {
            if !cell.is_empty() && !cell.starts_with('#') {
                starts.push(read(line, cell)?);
            }
        }
    }
    ensure!(!starts.is_empty(), "{} holds no positions", path.display());
    Ok(starts)
}

fn position<G: Game>(cell: &str) -> Result<G> {
    ensure!(!cell.is_empty(), "the position is missing");
    let as_number = || formatted_number(cell).ok()?.to_string().parse().ok();
    cell.parse().or_else(|why| as_number().ok_or(why)).map_err(|why| {
        anyhow!("'{}' is no position of {}: {why}", escape_controls(&shortened(cell, 40)), G::NAME)
    })
}

/// Strips what a spreadsheet puts around a list of one column.
fn lone_cell(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c))
}
