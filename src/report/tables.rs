//! Results as plain-text tables.

use indexmap::IndexMap;

use crate::Density;
use crate::results::standings::rating_in_words;
use crate::results::stats::{Interval, Role, Tally};
use crate::results::{MatchupResult, Standing, Sweep};
use crate::text::layout;
use crate::text::{
    decimals, grouped, margin_in_percent, percent, percent_range, shortened, time_in_words,
};

const MAX_LABEL: usize = 32;
/// The headings of [`row_cells`].
pub const RATE_COLUMNS: [&str; 5] = ["win rate", "95% interval", "as Left", "as Right", "forfeits"];

/// A line for each opponent of one player.
pub fn matchups(rows: &[MatchupResult]) -> String {
    let header = ["opponent"].into_iter().chain(RATE_COLUMNS).map(String::from).collect();
    let line = |row: &MatchupResult| {
        [vec![shortened(row.opponent(), MAX_LABEL)], row_cells(row).into()].concat()
    };
    layout(header, rows.iter().map(line), 1)
}

const COMPARISON_COLUMNS: [&str; 5] =
    ["player", "opponent", "win rate", "95% interval", "forfeits"];

/// A line for each player of a comparison against each opponent.
pub fn comparison(rows: &[&MatchupResult]) -> String {
    let line = |row: &&MatchupResult| {
        let [rate, interval, _as_left, _as_right, forfeits] = row_cells(row);
        let player = shortened(row.player(), MAX_LABEL);
        let opponent = shortened(row.opponent(), MAX_LABEL);
        vec![player, opponent, rate, interval, forfeits]
    };
    layout(COMPARISON_COLUMNS.map(String::from).into(), rows.iter().map(line), 2)
}

/// A line for each player's time a move, or `None` if no times were taken.
pub fn timings(rows: &[&MatchupResult]) -> Option<String> {
    let is_sweep = rows.iter().any(|row| row.setting != rows[0].setting);
    let mut lines = IndexMap::new();
    for (row, role) in rows.iter().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
        let Some(timing) = &row.details.timings[role] else { continue };
        let mut name = shortened(&row.players[role].label, MAX_LABEL);
        if is_sweep {
            name += &format!(", {}", row.setting.size_and_density());
        }
        let times =
            [timing.mean, timing.median, timing.percentile_95, timing.longest, timing.start_up];
        let line = [name, grouped(timing.moves)].into_iter().chain(times.map(time_in_words));
        lines.insert((&row.setting, &row.players[role].label), line.collect());
    }
    let header = ["time a move", "moves", "mean", "median", "95th", "longest", "start-up"];
    (!lines.is_empty()).then(|| layout(header.map(String::from).into(), lines.into_values(), 1))
}

/// Win rates by size and density.
pub fn grid(sweep: &Sweep) -> String {
    let heading = |density: &Option<Density>| {
        density.map_or("win rate".into(), |density| format!("density {}", density.get()))
    };
    let header = ["size".into()].into_iter().chain(sweep.densities.iter().map(heading)).collect();
    let mut lines = Vec::new();
    for &sizes in &sweep.sizes {
        let mut line = vec![sizes.to_string()];
        for &density in &sweep.densities {
            line.push(sweep.at(sizes, density).map_or("·".into(), grid_cell));
        }
        lines.push(line);
    }
    layout(header, lines, 1)
}

fn grid_cell(row: &MatchupResult) -> String {
    let Some((rate, interval)) = row.rate() else { return no_rate(row.withdrawn).into() };
    let decimals = decimals(&interval);
    format!("{} ±{:.decimals$}", percent(rate, decimals), margin_in_percent(&interval))
}

/// The text that stands in place of a missing win rate.
fn no_rate(withdrawn: bool) -> &'static str {
    if withdrawn { "withdrawn" } else { "·" }
}

/// A line for each player, best first.
pub fn standings(standings: &[Standing]) -> String {
    let header =
        ["#", "player", "rating"].into_iter().chain(RATE_COLUMNS).map(String::from).collect();
    let lines = standings.iter().map(|standing| {
        let rating = standing.rating.map_or("·".into(), rating_in_words);
        let mut line =
            vec![standing.rank().to_string(), shortened(standing.player(), MAX_LABEL), rating];
        line.extend(rate_cells(&standing.total, standing.interval(), false, standing.forfeits()));
        line
    });
    layout(header, lines, 2)
}

/// Each player's win rate against every other. The columns are headed by ranks if labels would make
/// the table wider than 80 characters.
pub fn cross_table(standings: &[Standing]) -> String {
    let label = |standing: &Standing| shortened(standing.player(), MAX_LABEL);
    let with_columns = |columns: Vec<String>| {
        let lines = standings.iter().map(|standing| {
            let rates = standings.iter().map(|other| standing.against(other)?.win_rate());
            let cells = rates.map(|rate| rate.map_or("·".into(), |rate| percent(rate, 1)));
            [standing.rank().to_string(), label(standing)].into_iter().chain(cells).collect()
        });
        layout([vec!["#".into(), "against".into()], columns].concat(), lines, 2)
    };
    let named = with_columns(standings.iter().map(label).collect());
    if named.lines().all(|line| line.chars().count() <= 80) {
        return named;
    }
    with_columns(standings.iter().map(|standing| format!("#{}", standing.rank())).collect())
}

/// A row's cells under the headings [`RATE_COLUMNS`].
pub fn row_cells(row: &MatchupResult) -> [String; 5] {
    rate_cells(&row.tally, row.interval(), row.withdrawn, row.forfeits())
}

fn rate_cells(
    tally: &Tally,
    interval: Option<Interval>,
    withdrawn: bool,
    forfeits: u64,
) -> [String; 5] {
    let forfeits = grouped(forfeits);
    let (Some(rate), Some(interval)) = (tally.win_rate(), interval) else {
        return [no_rate(withdrawn).into(), "·".into(), "·".into(), "·".into(), forfeits];
    };
    let decimals = decimals(&interval);
    let [left, right] = tally.rates_by_side().map(|rate| percent(rate, decimals));
    [percent(rate, decimals), percent_range(&interval), left, right, forfeits]
}
