//! Writes the results file, which `docs/results.md` describes.

use std::collections::HashSet;

use super::{MatchupResult, Setting};
use crate::files::{as_text, csv_bytes, name_as_text};
use crate::stats::{Interval, Role};

/// A column's name, and one row's text in it.
type Cell = (&'static str, String);

/// The columns of a comparison's counts, in their order.
pub const DIFFERENCE_COUNTS: [&str; 5] = ["behind_2", "behind_1", "level", "ahead_1", "ahead_2"];
const DIFFERENCE: [&str; 3] = ["difference", "difference_low", "difference_high"];

/// The bytes of a results file.
pub fn to_csv(rows: &[MatchupResult]) -> Vec<u8> {
    let filled = rows.iter().flat_map(optional_cells).filter(|(_, cell)| !cell.is_empty());
    let mut used: HashSet<&str> = filled.map(|(name, _)| name).collect();
    if used.contains("baseline") {
        used.extend(DIFFERENCE);
    }
    let line = |row| {
        let optional = optional_cells(row).into_iter().filter(|(name, _)| used.contains(name));
        cells(row).into_iter().chain(optional)
    };
    let header = rows.first().map(|row| line(row).map(|(name, _)| name.into()).collect());
    let body = rows.iter().map(|row| line(row).map(|(_, cell)| cell).collect());
    csv_bytes::<Vec<String>>(header.into_iter().chain(body))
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

/// The columns that name a matchup, here and in the log.
pub(super) fn naming_cells(row: &MatchupResult) -> Vec<Cell> {
    let players = [("player", row.player()), ("opponent", row.opponent())];
    let players = players.map(|(name, label)| (name, name_as_text(label).into()));
    [&setting_cells(&row.setting)[..], &players].concat()
}

/// The column that every kind of file has if its games ended when they were settled.
pub fn adjudicated_cell(adjudicated: bool) -> (&'static str, Option<String>) {
    ("adjudicated", adjudicated.then(|| "true".into()))
}

/// A win rate and its interval, or three empty cells.
pub fn rate_cells(rate: Option<(f64, Interval)>) -> [Cell; 3] {
    let [rate, low, high] = rate.map_or_else(Default::default, |(rate, interval)| {
        [rate, *interval.start(), *interval.end()].map(|rate| format!("{rate:.6}"))
    });
    [("win_rate", rate), ("ci_low", low), ("ci_high", high)]
}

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
    let cells = [
        adjudicated_cell(row.adjudicated),
        ("sprt", row.sprt.map(|sprt| as_text(&sprt.to_string()).into())),
        ("sprt_llr", row.sprt.map(|sprt| format!("{:.3}", sprt.llr(&row.pair_counts())))),
        ("sprt_result", row.verdict().map(|verdict| verdict.name().into())),
        ("move_time", row.move_time.map(|time| humantime::format_duration(time).to_string())),
        ("starts", row.start_count.map(|count| count.to_string())),
    ];
    let counts = (0..5).map(|index| {
        (
            DIFFERENCE_COUNTS[index],
            row.baseline.as_ref().map(|baseline| baseline.differences.0[index].to_string()),
        )
    });
    let difference =
        rate_cells(row.difference().zip(row.difference_interval())).map(|(_, cell)| Some(cell));
    let cells = [("baseline", row.baseline().map(|label| name_as_text(label).into()))]
        .into_iter()
        .chain(counts)
        .chain(DIFFERENCE.into_iter().zip(difference))
        .chain(cells);
    cells.map(|(name, cell)| (name, cell.unwrap_or_default())).collect()
}
