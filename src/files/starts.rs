//! Files of positions.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Table, read_text};
use crate::Game;
use crate::numbers::formatted_number;
use crate::text::{inert, shortened};

/// Reads a position a line, or the `position` column of a table.
pub fn read_starts<G: Game>(path: &Path) -> Result<Vec<G>> {
    let text = read_text(path)?;
    let read = |line: usize, cell: &str| {
        position(cell).with_context(|| format!("{}, line {line}", path.display()))
    };
    let mut starts = Vec::new();
    if let Some(table) = Table::with_column(&text, "position") {
        table.require("position").with_context(|| path.display().to_string())?;
        for row in table.records() {
            let (path, line) = (path.display(), row.line);
            ensure!(!row.is_total(), "{path}, line {line}: this row looks like a total\ndelete it");
            ensure!(
                !row.overflows(),
                "{path}, line {line}: this row has more cells than the header\n\
                 write a number like 1,000 without its comma, or name every column"
            );
            starts.push(read(line, row.get("position"))?);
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
        anyhow!("'{}' is no position of {}: {why}", inert(&shortened(cell, 40)), G::NAME)
    })
}

/// Strips what a spreadsheet puts around a list of one column.
fn lone_cell(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c))
}
