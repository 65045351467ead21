//! The rows of `--log`: one a game.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use super::Row;
use super::results::naming_cells;
use crate::files::{Sieve, as_text, csv_bytes};
use crate::referee::{GameRecord, Scribe};

const GAME_COLUMNS: [&str; 8] =
    ["number", "left", "right", "first_mover", "start", "moves", "winner", "forfeit"];

/// The header line, for a log of matchups such as `row`.
pub fn header(row: &Row) -> Vec<u8> {
    csv_bytes([naming_cells(row).iter().map(|(name, _)| *name).chain(GAME_COLUMNS)])
}

/// What every line of this matchup begins with.
fn prefix(row: &Row) -> Vec<u8> {
    cells(naming_cells(row).iter().map(|(_, cell)| &**cell))
}

/// Writes this matchup's games. What repeats from line to line is encoded once.
pub fn scribe(row: &Row) -> Scribe {
    let (prefix, [player, opponent]) = (prefix(row), [row.player(), row.opponent()].map(as_text));
    let seats = [cells([&*player, &opponent]), cells([&*opponent, &player])];
    Arc::new(move |game: &GameRecord, line: &mut Vec<u8>| {
        line.extend(&prefix);
        write!(line, "{},", game.number).expect("memory can be written");
        line.extend(&seats[game.number as usize % 2]);
        for cell in [game.first_mover.letter(), game.start, game.moves, game.winner.letter()] {
            push_cell(line, cell);
        }
        line.extend(game.forfeit.map_or("", |cause| cause.name()).as_bytes());
        line.push(b'\n');
    })
}

fn push_cell(line: &mut Vec<u8>, text: &str) {
    let text = as_text(text);
    if text.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        line.extend(cells([&*text]));
    } else {
        line.extend(text.as_bytes());
        line.push(b',');
    }
}

/// Some cells of a line, each followed by a comma.
fn cells<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    let mut bytes = csv_bytes([texts]);
    bytes.pop();
    bytes.push(b',');
    bytes
}

/// Keeps the games that some rows count, once each, and drops any that were logged after them.
pub struct Counted {
    /// For each matchup, its lines' prefix and the numbers of the games that are yet to be seen.
    matchups: Vec<(Vec<u8>, Range<u64>)>,
    missing: u64,
    latest: usize,
}

impl Counted {
    /// Wants the games of these rows.
    pub fn by(rows: &[Row]) -> Self {
        let games = |row: &Row| 2 * row.first_pair..2 * row.first_pair + row.tally.games();
        let matchups = rows.iter().map(|row| (prefix(row), games(row))).collect();
        Self { matchups, missing: rows.iter().map(|row| row.tally.games()).sum(), latest: 0 }
    }
}

impl Sieve for Counted {
    fn section(&mut self, line: &[u8]) -> Option<usize> {
        let mut candidates = (self.latest..self.matchups.len()).chain(0..self.latest);
        self.latest = candidates.find(|&index| line.starts_with(&self.matchups[index].0))?;
        let (prefix, games) = &mut self.matchups[self.latest];
        let number = line[prefix.len()..].split(|&byte| byte == b',').next()?;
        if str::from_utf8(number).ok()?.parse() != Ok(games.start) {
            return None;
        }
        games.next()?;
        self.missing -= 1;
        Some(self.latest)
    }

    fn is_satisfied(&self) -> bool {
        self.missing == 0
    }
}
