//! The grades on the terminal.

use crate::cli::terminal;
use crate::grade::gradebook::Line;
use crate::report::tables::{layout, percent};
use crate::text::{inert, shortened};

const TEAM_WIDTH: usize = 24;
/// The first three columns, and the gaps after them.
const BEFORE_NOTES: usize = TEAM_WIDTH + 19;

/// A row for each team, with a line for each of its notes.
pub fn table(lines: &[Line]) -> String {
    let header = ["team", "total", "win rate", "notes"];
    layout(header.map(String::from).into(), lines.iter().map(cells), header.len())
}

fn cells(line: &Line) -> Vec<String> {
    // A row that is kept holds whatever was typed into the gradebook.
    let [team, total, rate, notes] = ["team", "total", "win_rate", "notes"]
        .map(|column| inert(line.get(column).unwrap_or_default()));
    let rate = rate.replace(',', ".").parse().map_or(rate, |rate| percent(rate, 1));
    let rate = if rate.is_empty() { "·" } else { &rate };
    let room = terminal::width().max(80) - BEFORE_NOTES;
    let notes: Vec<String> = notes.split("; ").map(|note| textwrap::fill(note, room)).collect();
    vec![
        shortened(&team, TEAM_WIDTH),
        format!("{total:>5}"),
        format!("{rate:>8}"),
        notes.join("\n"),
    ]
}
