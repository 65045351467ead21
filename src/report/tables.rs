//! Results as plain-text tables.

use comfy_table::{CellAlignment, LineStyle, Table, presets};

use super::standings::{Standing, rating_in_words};
use super::{Row, Sweep};
use crate::stats::{Interval, Tally};
use crate::text::{grouped, shortened};

const MAX_LABEL: usize = 32;
/// The headings of [`row_cells`].
pub const RATE_COLUMNS: [&str; 5] = ["win rate", "95% interval", "as Left", "as Right", "forfeits"];

/// Lays out a header, a rule and rows. The first `text_columns` are aligned left, the rest right.
pub fn layout(
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    text_columns: usize,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING.header_separator(LineStyle::none().fill('─')));
    table.set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A line for each opponent of one player.
pub fn matchups(rows: &[Row]) -> String {
    let header = ["opponent"].into_iter().chain(RATE_COLUMNS).map(String::from).collect();
    let line = |row: &Row| [vec![shortened(row.opponent(), MAX_LABEL)], row_cells(row)].concat();
    layout(header, rows.iter().map(line), 1)
}

/// Win rates by size and density.
pub fn grid(sweep: &Sweep) -> String {
    let densities = sweep.densities();
    let heading = |density: &&str| {
        if density.is_empty() { "win rate".into() } else { format!("density {density}") }
    };
    let header = ["size".into()].into_iter().chain(densities.iter().map(heading)).collect();
    let line = |size: &str| {
        let cells = densities.iter().map(|density| sweep.at(size, density).map(grid_cell));
        [size.into()].into_iter().chain(cells.map(|cell| cell.unwrap_or("·".into()))).collect()
    };
    layout(header, sweep.sizes().into_iter().map(line), 1)
}

fn grid_cell(row: &Row) -> String {
    let Some((rate, interval)) = row.rate() else { return no_rate(row.withdrawn).into() };
    let decimals = decimals(&interval);
    format!("{} ±{:.decimals$}", percent(rate, decimals), margin_in_percent(&interval))
}

fn no_rate(withdrawn: bool) -> &'static str {
    if withdrawn { "withdrawn" } else { "·" }
}

/// A line for each player, best first.
pub fn standings(standings: &[Standing]) -> String {
    let header =
        ["#", "player", "rating"].into_iter().chain(RATE_COLUMNS).map(String::from).collect();
    let lines = (1..).zip(standings).map(|(rank, standing)| {
        let rating = standing.rating.map_or("·".into(), rating_in_words);
        let name = vec![rank.to_string(), shortened(standing.label, MAX_LABEL), rating];
        [name, rate_cells(&standing.total, standing.interval(), false)].concat()
    });
    layout(header, lines, 2)
}

/// Each player's win rate against each other. Columns go by rank where names would not fit.
pub fn cross_table(standings: &[Standing]) -> String {
    let label = |standing: &Standing| shortened(standing.label, MAX_LABEL);
    let with_columns = |columns: Vec<String>| {
        let lines = (1..).zip(standings).map(|(rank, standing)| {
            let rates = standings.iter().map(|other| standing.against(other.label)?.win_rate());
            let cells = rates.map(|rate| rate.map_or("·".into(), |rate| percent(rate, 1)));
            [rank.to_string(), label(standing)].into_iter().chain(cells).collect()
        });
        layout([vec!["#".into(), "against".into()], columns].concat(), lines, 2)
    };
    let named = with_columns(standings.iter().map(label).collect());
    if named.lines().all(|line| line.chars().count() <= 80) {
        return named;
    }
    with_columns((1..=standings.len()).map(|rank| format!("#{rank}")).collect())
}

/// A row's figures.
pub fn row_cells(row: &Row) -> Vec<String> {
    rate_cells(&row.tally, row.rate().map(|(_, interval)| interval), row.withdrawn)
}

fn rate_cells(tally: &Tally, interval: Option<Interval>, withdrawn: bool) -> Vec<String> {
    let mut cells = match (tally.win_rate(), interval) {
        (Some(rate), Some(interval)) => {
            let decimals = decimals(&interval);
            let [left, right] = tally.rates_by_side().map(|rate| percent(rate, decimals));
            vec![percent(rate, decimals), percent_range(&interval), left, right]
        }
        _ => [no_rate(withdrawn), "·", "·", "·"].map(String::from).into(),
    };
    cells.push(grouped(tally.own_forfeits()));
    cells
}

/// Writes 0.776 as `77.6%`.
pub fn percent(rate: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * rate)
}

/// Writes an interval as `76.9–78.3%`.
pub fn percent_range(interval: &Interval) -> String {
    let decimals = decimals(interval);
    format!("{:.decimals$}–{}", 100.0 * interval.start(), percent(*interval.end(), decimals))
}

/// As many decimals of a percentage as it takes to show the interval's width.
fn decimals(interval: &Interval) -> usize {
    (-margin_in_percent(interval).log10()).ceil().clamp(1.0, 4.0) as usize
}

fn margin_in_percent(interval: &Interval) -> f64 {
    50.0 * (interval.end() - interval.start())
}
