//! The file of `--timings`, with a row for each player in each setting.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::reader::{parse_setting, whole_number};
use super::writer::setting_cells;
use super::{MatchupResult, PlayerId, Setting};
use crate::files::{Table, TableRow, csv_bytes, name_as_text};
use crate::results::stats::{Role, Timing};
use crate::text::escape_controls;

/// The columns of a [`Timing`]. Times are whole nanoseconds, which any spreadsheet leaves alone.
const COLUMNS: [&str; 6] = ["moves", "mean_ns", "median_ns", "p95_ns", "longest_ns", "start_up_ns"];

/// The bytes of the file. A player that made no move has empty cells.
pub fn to_csv(rows: &[MatchupResult]) -> Vec<u8> {
    let naming = setting_cells(&rows[0].setting).map(|(name, _)| name);
    let header = [&naming[..], &["player"], &COLUMNS, &["player_spec"]].concat();
    let mut lines = vec![Vec::from_iter(header.into_iter().map(String::from))];
    let mut written = HashSet::new();
    for (row, role) in rows.iter().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
        let player = &row.players[role];
        if !written.insert((&row.setting, &player.label)) {
            continue;
        }
        let figures = row.details.timings[role].as_deref().map(|timing| {
            let Timing { moves, mean, median, percentile_95, longest, start_up } = *timing;
            let nanos = |time: Duration| time.as_nanos().to_string();
            let [mean, median, p95, longest, start_up] =
                [mean, median, percentile_95, longest, start_up].map(nanos);
            [moves.to_string(), mean, median, p95, longest, start_up]
        });
        let mut line = Vec::from(setting_cells(&row.setting).map(|(_, cell)| cell));
        line.push(name_as_text(&player.label).into());
        line.extend(figures.unwrap_or_default());
        line.push(name_as_text(&player.spec()).into());
        lines.push(line);
    }
    csv_bytes(lines)
}

/// A file of timings that has been read.
pub struct TimingsFile {
    name: String,
    timings: HashMap<(Setting, PlayerId), Arc<Timing>>,
}

impl TimingsFile {
    /// Reads the text of the file `name`. Returns `None` if it is some other kind of file.
    pub fn parse(text: &str, name: &str) -> Result<Option<Self>> {
        let Some(table) = Table::with_column(text, "mean_ns") else { return Ok(None) };
        for column in COLUMNS {
            table.require(column).with_context(|| name.to_owned())?;
        }
        let mut timings = HashMap::new();
        for row in table.records().filter(|row| !row.get("moves").is_empty()) {
            let (key, timing) =
                parse_row(&row).with_context(|| format!("{name}, line {}", row.line))?;
            timings.insert(key, Arc::new(timing));
        }
        Ok(Some(Self { name: name.into(), timings }))
    }

    /// Gives these rows the timings that they lack. Returns whether it had any for them.
    pub fn fill_in<'a>(&self, rows: impl Iterator<Item = &'a mut MatchupResult>) -> bool {
        let mut is_used = false;
        for row in rows {
            for role in Role::BOTH {
                let key = (row.setting.clone(), row.players[role].clone());
                if let Some(timing) = self.timings.get(&key) {
                    row.details.timings[role].get_or_insert_with(|| Arc::clone(timing));
                    is_used = true;
                }
            }
        }
        is_used
    }

    /// Like [`fill_in`](Self::fill_in), but fails if the file is about none of the rows.
    pub fn add_to<'a>(&self, rows: impl Iterator<Item = &'a mut MatchupResult>) -> Result<()> {
        ensure!(
            self.fill_in(rows),
            "{} times no player of these results\nname the results file of the same run beside it",
            self.name
        );
        Ok(())
    }
}

fn parse_row(row: &TableRow) -> Result<((Setting, PlayerId), Timing)> {
    let [label, spec] = ["player", "player_spec"].map(|column| escape_controls(row.get(column)));
    let time = |column| whole_number(row, column).map(Duration::from_nanos);
    let timing = Timing {
        moves: whole_number(row, "moves")?,
        mean: time("mean_ns")?,
        median: time("median_ns")?,
        percentile_95: time("p95_ns")?,
        longest: time("longest_ns")?,
        start_up: time("start_up_ns")?,
    };
    Ok(((parse_setting(row)?, PlayerId::read(&label, &spec)), timing))
}
