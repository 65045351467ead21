//! The rows of `--log`: one a game.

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
    let (column, value) = adjudicated_cell(row.adjudicated);
    csv_bytes([naming_cells(row)
        .iter()
        .map(|(name, _)| *name)
        .chain(GAME_COLUMNS)
        .chain(value.map(|_| column))])
}

/// What every line of this matchup begins with.
fn prefix(row: &MatchupResult) -> Vec<u8> {
    cells(naming_cells(row).iter().map(|(_, cell)| &**cell))
}

/// Writes this matchup's games. What repeats from line to line is encoded once.
pub fn encoder(row: &MatchupResult) -> LogEncoder {
    let (prefix, [player, opponent]) =
        (prefix(row), [row.player(), row.opponent()].map(name_as_text));
    let seats = [cells([&*player, &opponent]), cells([&*opponent, &player])];
    let ending =
        adjudicated_cell(row.adjudicated).1.map_or("\n".into(), |cell| format!(",{cell}\n"));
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
    by_prefix: HashMap<Vec<u8>, usize>,
    missing: u64,
    latest: usize,
}

/// The places of `player`, `opponent`, `left` and `right` among a line's cells.
const LABELS: [usize; 4] = [5, 6, 8, 9];

impl Counted {
    /// Wants the games of these rows.
    pub fn by(rows: &[MatchupResult]) -> Self {
        let numbers = |row: &MatchupResult| 2 * row.first_pair..2 * row.first_pair + row.games();
        let matchups = rows.iter().map(|row| (prefix(row), numbers(row))).collect();
        let by_prefix = rows.iter().map(prefix).zip(0..).collect();
        Self { matchups, by_prefix, missing: games(rows), latest: 0 }
    }

    /// Finds a line's matchup, and writes its labels as they are written today.
    fn look_up(&self, line: &[u8]) -> Option<(usize, Vec<u8>)> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).buffer_capacity(512).from_reader(line);
        let record = reader.records().next()?.ok()?;
        let spellings: [fn(&str) -> String; 2] = [str::to_owned, canonical];
        spellings.into_iter().find_map(|spell| {
            let mut texts: Vec<String> = record.iter().map(String::from).collect();
            for place in LABELS {
                let label = texts.get_mut(place)?;
                *label = name_as_text(&spell(label.strip_prefix('\'').unwrap_or(label))).into();
            }
            let prefix = cells(texts[..=LABELS[1]].iter().map(String::as_str));
            Some((*self.by_prefix.get(&prefix)?, csv_bytes([texts])))
        })
    }
}

impl LineFilter for Counted {
    fn keep<'a>(&mut self, line: &'a [u8]) -> Option<(usize, Cow<'a, [u8]>)> {
        let mut line = Cow::from(line);
        // The two rows of a comparison take turns.
        let mut near = [self.latest, self.latest + 1, self.latest.wrapping_sub(1)].into_iter();
        match near.find(|&index| {
            self.matchups.get(index).is_some_and(|(prefix, _)| line.starts_with(prefix))
        }) {
            Some(index) => self.latest = index,
            None => {
                let (matchup, rewritten) = self.look_up(&line)?;
                (self.latest, line) = (matchup, rewritten.into());
            }
        }
        let (prefix, games) = &mut self.matchups[self.latest];
        let number = line[prefix.len()..].split(|&byte| byte == b',').next()?;
        if str::from_utf8(number).ok()?.parse() != Ok(games.start) {
            return None;
        }
        games.next()?;
        self.missing -= 1;
        Some((self.latest, line))
    }

    fn is_satisfied(&self) -> bool {
        self.missing == 0
    }
}
