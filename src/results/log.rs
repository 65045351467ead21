//! The lines of `--log`, one for each game.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use super::player_id::canonical;
use super::writer::{adjudicated_cell, naming_cells};
use super::{MatchupResult, games};
use crate::files::{LineFilter, as_text, csv_bytes, name_as_text};
use crate::referee::{GameRecord, LogEncoder};

const GAME_COLUMNS: [&str; 8] =
    ["number", "left", "right", "first_mover", "start", "moves", "winner", "forfeit"];

/// The header line, for a log of matchups such as `row`.
pub fn header(row: &MatchupResult) -> Vec<u8> {
    let mut columns: Vec<&str> = naming_cells(row).iter().map(|(name, _)| *name).collect();
    columns.extend(GAME_COLUMNS);
    let (adjudicated_column, adjudicated) = adjudicated_cell(row.adjudicated);
    if adjudicated.is_some() {
        columns.push(adjudicated_column);
    }
    csv_bytes([columns])
}

/// The cells that name a matchup, with which each of its lines begins.
fn prefix(row: &MatchupResult) -> Vec<u8> {
    cells(naming_cells(row).iter().map(|(_, cell)| &**cell))
}

/// Returns a function that writes one game of this matchup as a line. The cells that are the same
/// in every line are encoded only once.
pub fn encoder(row: &MatchupResult) -> LogEncoder {
    let prefix = prefix(row);
    let [player, opponent] = [row.player(), row.opponent()].map(name_as_text);
    // The player is Left in even games, and Right in odd games.
    let seats = [cells([&*player, &opponent]), cells([&*opponent, &player])];
    let ending = match adjudicated_cell(row.adjudicated) {
        (_, Some(cell)) => format!(",{cell}\n"),
        (_, None) => "\n".to_owned(),
    };

    Arc::new(move |game: &GameRecord, line: &mut Vec<u8>| {
        line.extend(&prefix);
        write!(line, "{},", game.number).expect("memory can be written");
        line.extend(&seats[game.number as usize % 2]);
        for cell in [game.first_mover.letter(), game.start, game.moves, game.winner.letter()] {
            push_cell(line, cell);
        }
        line.extend(game.forfeit.map_or("", |cause| cause.name()).as_bytes());
        line.extend(ending.as_bytes());
    })
}

/// Appends one cell and a comma. The CSV writer is used only for a cell that needs quotes.
fn push_cell(line: &mut Vec<u8>, text: &str) {
    let text = as_text(text);
    // Unlike `any`, a fold has no early exit, so the compiler can vectorise it.
    let needs_quotes =
        text.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    if needs_quotes {
        line.extend(cells([&*text]));
    } else {
        line.extend(text.as_bytes());
        line.push(b',');
    }
}

/// Encodes part of a line: the given cells, each followed by a comma.
fn cells<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    let mut bytes = csv_bytes([texts]);
    // The line continues, so its newline becomes a comma.
    bytes.pop();
    bytes.push(b',');
    bytes
}

/// Filters a log when a run resumes. It keeps each game that the saved results count exactly once,
/// and drops the games that were logged after the results were last saved.
pub struct Counted {
    matchups: Vec<ExpectedLines>,
    /// The index in `matchups` for each prefix.
    by_prefix: HashMap<Vec<u8>, usize>,
    /// How many games have not been seen yet, over all matchups.
    missing: u64,
    /// The index of the matchup that the previous line belonged to.
    latest: usize,
}

/// The lines of one matchup that the log should still contain.
struct ExpectedLines {
    prefix: Vec<u8>,
    /// The numbers of the games that have not been seen yet.
    numbers: Range<u64>,
}

/// The indices of the `player`, `opponent`, `left` and `right` cells in a line.
const LABEL_CELLS: [usize; 4] = [5, 6, 8, 9];
/// How many cells the prefix of a line has. The last is `opponent`.
const PREFIX_CELLS: usize = 7;

impl Counted {
    /// Creates a filter that keeps the games which `rows` count.
    pub fn by(rows: &[MatchupResult]) -> Self {
        let expected_lines = |row: &MatchupResult| {
            let first_game = 2 * row.first_pair;
            ExpectedLines { prefix: prefix(row), numbers: first_game..first_game + row.games() }
        };
        let matchups = rows.iter().map(expected_lines).collect();
        let by_prefix = rows.iter().map(prefix).zip(0..).collect();
        Self { matchups, by_prefix, missing: games(rows), latest: 0 }
    }

    /// Finds a line's matchup without parsing the line, if it is the previous line's matchup or a
    /// neighbour. The neighbours are tried because the two rows of a comparison alternate.
    fn find_near_latest(&self, line: &[u8]) -> Option<usize> {
        let candidates = [self.latest, self.latest + 1, self.latest.wrapping_sub(1)];
        candidates.into_iter().find(|&index| {
            self.matchups.get(index).is_some_and(|matchup| line.starts_with(&matchup.prefix))
        })
    }

    /// Parses a line to find its matchup. Also returns the line with its labels in their current
    /// spelling, since an earlier release may have written them differently.
    fn look_up(&self, line: &[u8]) -> Option<(usize, Vec<u8>)> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).buffer_capacity(512).from_reader(line);
        let record = reader.records().next()?.ok()?;

        let spellings: [fn(&str) -> String; 2] = [str::to_owned, canonical];
        for spell in spellings {
            let mut texts: Vec<String> = record.iter().map(String::from).collect();
            for index in LABEL_CELLS {
                let label = texts.get_mut(index)?;
                let unescaped = label.strip_prefix('\'').unwrap_or(label);
                *label = name_as_text(&spell(unescaped)).into();
            }
            let prefix = cells(texts[..PREFIX_CELLS].iter().map(String::as_str));
            if let Some(&matchup) = self.by_prefix.get(&prefix) {
                return Some((matchup, csv_bytes([texts])));
            }
        }
        None
    }
}

impl LineFilter for Counted {
    fn keep<'a>(&mut self, line: &'a [u8]) -> Option<(usize, Cow<'a, [u8]>)> {
        let (index, line) = match self.find_near_latest(line) {
            Some(index) => (index, Cow::Borrowed(line)),
            None => {
                let (index, rewritten) = self.look_up(line)?;
                (index, Cow::Owned(rewritten))
            }
        };
        self.latest = index;

        // Only the next game that the matchup expects is kept.
        let ExpectedLines { prefix, numbers } = &mut self.matchups[index];
        let number_cell = line[prefix.len()..].split(|&byte| byte == b',').next()?;
        let number: u64 = str::from_utf8(number_cell).ok()?.parse().ok()?;
        if numbers.is_empty() || number != numbers.start {
            return None;
        }
        numbers.start += 1;
        self.missing -= 1;
        Some((index, line))
    }

    fn is_satisfied(&self) -> bool {
        self.missing == 0
    }
}
