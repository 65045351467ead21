//! Writes the results file, which `docs/results.md` describes.

use super::{Row, Setting};
use crate::files::{as_text, csv_bytes};
use crate::stats::{Interval, Role};

/// The bytes of a results file.
pub fn to_csv(rows: &[Row]) -> Vec<u8> {
    let header =
        rows.first().map(|row| cells(row).into_iter().map(|(name, _)| name.into()).collect());
    let body = rows.iter().map(|row| cells(row).into_iter().map(|(_, cell)| cell).collect());
    csv_bytes::<Vec<String>>(header.into_iter().chain(body))
}

/// The columns that name a setting, in every file.
pub(super) fn setting_cells(setting: &Setting) -> [(&'static str, String); 5] {
    [
        ("game", as_text(&setting.game).into()),
        ("deal", as_text(&setting.deal).into()),
        ("size", setting.size.clone()),
        ("density", setting.density.clone()),
        ("seed", setting.seed.to_string()),
    ]
}

/// The columns that name a matchup, here and in the log.
pub(super) fn naming_cells(row: &Row) -> Vec<(&'static str, String)> {
    let players = [("player", row.player()), ("opponent", row.opponent())];
    [&setting_cells(&row.setting)[..], &players.map(|(name, label)| (name, as_text(label).into()))]
        .concat()
}

/// A win rate and its interval, or three empty cells.
pub fn rate_cells(rate: Option<(f64, Interval)>) -> [(&'static str, String); 3] {
    let [rate, low, high] = rate.map_or_else(Default::default, |(rate, interval)| {
        [rate, *interval.start(), *interval.end()].map(|rate| format!("{rate:.6}"))
    });
    [("win_rate", rate), ("ci_low", low), ("ci_high", high)]
}

fn cells(row: &Row) -> Vec<(&'static str, String)> {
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
        ("player_spec", as_text(&row.names[Role::Player].spec).into()),
        ("opponent_spec", as_text(&row.names[Role::Opponent].spec).into()),
    ]);
    if let Some(sprt) = row.sprt {
        cells.extend([
            ("sprt", as_text(&sprt.to_string()).into()),
            ("sprt_llr", format!("{:.3}", sprt.llr(tally))),
            ("sprt_result", sprt.verdict(tally).name().into()),
        ]);
    }
    cells
}
