//! Writes the results file, which `docs/results.md` describes.

use std::collections::HashSet;

use super::{MatchupResult, Setting};
use crate::files::{as_text, csv_bytes, name_as_text};
use crate::results::stats::{Interval, LuckSums, Role};

/// A column's name, and one row's text in it.
type Cell = (&'static str, String);

/// The columns of a comparison's counts, in their order.
pub const DIFFERENCE_COUNTS: [&str; 5] = ["behind_2", "behind_1", "level", "ahead_1", "ahead_2"];
/// The version of the format that we write.
pub const FORMAT_VERSION: u64 = 4;
/// The two columns of each player's fingerprint, by role.
pub const FINGERPRINTS: [[&str; 2]; 2] =
    [["player_fingerprint", "player_data"], ["opponent_fingerprint", "opponent_data"]];
/// The columns of the players' natures, by role.
pub const NATURES: [&str; 2] = ["player_nature", "opponent_nature"];
/// The columns of the forfeits that adjudication hides, by role.
pub const HIDDEN_FORFEITS: [&str; 2] = ["hidden_forfeit", "opponent_hidden_forfeit"];
/// The columns of a comparison's difference in win rate, and of its interval.
const DIFFERENCE: [&str; 3] = ["difference", "difference_low", "difference_high"];

/// The columns of the same with the luck taken out.
const CORRECTED: [&str; 3] = ["corrected", "corrected_low", "corrected_high"];
/// The columns of the sums of luck.
pub const LUCK_SUMS: [&str; 3] = ["luck_sum", "luck_squares", "luck_products"];

/// The cells of the sums of luck, in any kind of file.
pub fn luck_cells(luck: Option<LuckSums>) -> impl Iterator<Item = (&'static str, Option<String>)> {
    let sums = luck.map(|luck| [luck.sum, luck.squares, luck.products]);
    (0..)
        .zip(LUCK_SUMS)
        .map(move |(index, column)| (column, sums.map(|sums| sums[index].to_string())))
}

/// The bytes of a results file.
pub fn to_csv(rows: &[MatchupResult]) -> Vec<u8> {
    to_csv_with(rows, |_| true)
}

/// Whether `text` is exactly what we would write for these rows. Columns that `text` lacks are
/// ignored, because a file from an earlier release has fewer.
pub fn is_as_written(text: &[u8], rows: &[MatchupResult]) -> bool {
    let header = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let columns: HashSet<&[u8]> = header.split(|&byte| byte == b',').collect();
    text == to_csv_with(rows, |column| columns.contains(column.as_bytes()))
}

/// The bytes of a results file that has only the columns that `is_wanted` picks.
fn to_csv_with(rows: &[MatchupResult], is_wanted: impl Fn(&str) -> bool) -> Vec<u8> {
    let optional_columns = optional_columns_in_use(rows);
    let mut lines = Vec::new();
    for row in rows {
        let mut line = cells(row);
        line.extend(
            optional_cells(row).into_iter().filter(|(name, _)| optional_columns.contains(name)),
        );
        line.retain(|(name, _)| is_wanted(name));

        if lines.is_empty() {
            let header = line.iter().map(|(name, _)| name.to_string()).collect();
            lines.push(header);
        }
        lines.push(line.into_iter().map(|(_, cell)| cell).collect());
    }
    csv_bytes::<Vec<String>>(lines)
}

/// The optional columns that a file of these rows has: those that some row fills.
fn optional_columns_in_use(rows: &[MatchupResult]) -> HashSet<&'static str> {
    let mut columns = HashSet::new();
    for (name, cell) in rows.iter().flat_map(optional_cells) {
        if !cell.is_empty() {
            columns.insert(name);
        }
    }
    // A comparison has these columns even if no difference could be measured.
    if columns.contains("baseline") {
        columns.extend(DIFFERENCE);
    }
    columns
}

/// The columns that name a setting, in every file.
pub(super) fn setting_cells(setting: &Setting) -> [Cell; 5] {
    [
        ("game", as_text(&setting.game).into()),
        ("deal", setting.deal.to_string()),
        ("size", setting.sizes_text()),
        ("density", setting.density_text()),
        ("seed", setting.seed.to_string()),
    ]
}

/// The cells that identify a matchup, in the results file and in the log.
pub(super) fn naming_cells(row: &MatchupResult) -> Vec<Cell> {
    let players = [("player", row.player()), ("opponent", row.opponent())];
    let players = players.map(|(name, label)| (name, name_as_text(label).into()));
    [&setting_cells(&row.setting)[..], &players].concat()
}

/// The name of the `adjudicated` column, and its cell. Every kind of file has this column only if
/// its games were adjudicated, so otherwise the cell is `None`.
pub fn adjudicated_cell(adjudicated: bool) -> (&'static str, Option<String>) {
    ("adjudicated", adjudicated.then(|| "true".into()))
}

/// A win rate and its interval, or three empty cells.
pub fn rate_cells(rate: Option<(f64, Interval)>) -> [Cell; 3] {
    let [rate, low, high] = match rate {
        Some((rate, interval)) => {
            [rate, *interval.start(), *interval.end()].map(|rate| format!("{rate:.6}"))
        }
        None => Default::default(),
    };
    [("win_rate", rate), ("ci_low", low), ("ci_high", high)]
}

/// The cells that every results file has.
fn cells(row: &MatchupResult) -> Vec<Cell> {
    let tally = &row.tally;
    let [win_rate, ci_low, ci_high] = rate_cells(row.rate());
    let mut cells = naming_cells(row);
    cells.extend([
        ("first_pair", row.first_pair.to_string()),
        ("games", tally.games().to_string()),
        ("wins", tally.wins().to_string()),
        ("losses", tally.losses().to_string()),
        win_rate,
        ci_low,
        ci_high,
        ("wins_as_left", tally.wins_as_left.to_string()),
        ("wins_as_right", tally.wins_as_right.to_string()),
        ("wins_moving_first", tally.wins_moving_first.to_string()),
        ("wins_moving_second", tally.wins_moving_second().to_string()),
        ("pairs_lost", tally.pairs_lost().to_string()),
        ("pairs_split", tally.pairs_split().to_string()),
        ("pairs_won", tally.pairs_won.to_string()),
        ("forfeits", tally.own_forfeits().to_string()),
        ("opponent_forfeits", tally.forfeits[Role::Opponent].to_string()),
        ("plies", tally.plies.to_string()),
        ("status", row.status().name().into()),
        ("total_games", row.total_games.to_string()),
        ("player_spec", name_as_text(&row.players[Role::Player].spec()).into()),
        ("opponent_spec", name_as_text(&row.players[Role::Opponent].spec()).into()),
    ]);
    cells
}

/// The columns that a file has only if some row fills them.
fn optional_cells(row: &MatchupResult) -> Vec<Cell> {
    let mut cells = vec![("baseline", row.baseline().map(|label| name_as_text(label).into()))];
    for (index, column) in DIFFERENCE_COUNTS.into_iter().enumerate() {
        let count = row.baseline.as_ref().map(|baseline| baseline.differences.0[index]);
        cells.push((column, count.map(|count| count.to_string())));
    }
    let difference = rate_cells(row.difference().zip(row.difference_interval()));
    for (column, (_, cell)) in DIFFERENCE.into_iter().zip(difference) {
        cells.push((column, Some(cell)));
    }
    let corrected = rate_cells(row.corrected_difference().zip(row.corrected_interval()));
    for (column, (_, cell)) in CORRECTED.into_iter().zip(corrected) {
        cells.push((column, Some(cell)));
    }
    cells.extend(luck_cells(row.baseline.as_ref().and_then(|baseline| baseline.luck)));
    cells.extend([
        adjudicated_cell(row.adjudicated),
        ("sprt", row.sprt.map(|sprt| as_text(&sprt.to_string()).into())),
        ("sprt_llr", row.sprt.map(|sprt| format!("{:.3}", sprt.llr(&row.pair_counts())))),
        ("sprt_result", row.verdict().map(|verdict| verdict.name().into())),
        ("move_time", row.move_time.map(|time| humantime::format_duration(time).to_string())),
        ("starts", row.start_count.map(|count| count.to_string())),
        ("class", row.is_of_class.then(|| "true".into())),
    ]);
    for role in Role::BOTH {
        for (column, hash) in FINGERPRINTS[role].into_iter().zip(row.fingerprints[role].cells()) {
            cells.push((column, Some(name_as_text(hash).into())));
        }
        cells.push((NATURES[role], Some(row.natures[role].name().into())));
    }
    for (column, number) in HIDDEN_FORFEITS.into_iter().zip(row.hidden_forfeits) {
        cells.push((column, number.map(|number| number.to_string())));
    }
    cells.push(("format_version", row.is_versioned.then(|| FORMAT_VERSION.to_string())));
    cells.into_iter().map(|(name, cell)| (name, cell.unwrap_or_default())).collect()
}
