//! Results as plain-text tables.

use comfy_table::{CellAlignment, LineStyle, Table, presets};

use crate::Density;
use crate::results::standings::rating_in_words;
use crate::results::{MatchupResult, Standing, Sweep};
use crate::stats::{Interval, Tally};
use crate::text::{decimals, grouped, margin_in_percent, percent, percent_range, shortened};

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
pub fn matchups(rows: &[MatchupResult]) -> String {
    let header = ["opponent"].into_iter().chain(RATE_COLUMNS).map(String::from).collect();
    let line =
        |row: &MatchupResult| [vec![shortened(row.opponent(), MAX_LABEL)], row_cells(row)].concat();
    layout(header, rows.iter().map(line), 1)
}

const COMPARISON_COLUMNS: [&str; 5] =
    ["player", "opponent", "win rate", "95% interval", "forfeits"];

/// A line for each player of a comparison against each opponent.
pub fn comparison(rows: &[&MatchupResult]) -> String {
    let line = |row: &&MatchupResult| {
        let (labels, figures) =
            (row.key().1.map(|label| shortened(label, MAX_LABEL)), row_cells(row));
        labels.into_iter().chain([0, 1, 4].map(|index| figures[index].clone())).collect()
    };
    layout(COMPARISON_COLUMNS.map(String::from).into(), rows.iter().map(line), 2)
}

/// Win rates by size and density.
pub fn grid(sweep: &Sweep) -> String {
    let heading = |density: &Option<Density>| {
        density.map_or("win rate".into(), |density| format!("density {}", density.get()))
    };
    let header = ["size".into()].into_iter().chain(sweep.densities.iter().map(heading)).collect();
    let lines = sweep.sizes.iter().map(|&sizes| {
        let cells = sweep
            .densities
            .iter()
            .map(|&density| sweep.at(sizes, density).map_or("·".into(), grid_cell));
        [sizes.to_string()].into_iter().chain(cells).collect()
    });
    layout(header, lines, 1)
}

fn grid_cell(row: &MatchupResult) -> String {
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
    let lines = standings.iter().map(|standing| {
        let rating = standing.rating.map_or("·".into(), rating_in_words);
        let name =
            vec![standing.rank().to_string(), shortened(standing.player(), MAX_LABEL), rating];
        [name, rate_cells(&standing.total, standing.interval(), false, standing.forfeits())]
            .concat()
    });
    layout(header, lines, 2)
}

/// Each player's win rate against each other. Columns go by rank where players would not fit.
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

/// A row's figures.
pub fn row_cells(row: &MatchupResult) -> Vec<String> {
    rate_cells(&row.tally, row.interval(), row.withdrawn, row.forfeits())
}

fn rate_cells(
    tally: &Tally,
    interval: Option<Interval>,
    withdrawn: bool,
    forfeits: u64,
) -> Vec<String> {
    let mut cells = match (tally.win_rate(), interval) {
        (Some(rate), Some(interval)) => {
            let decimals = decimals(&interval);
            let [left, right] = tally.rates_by_side().map(|rate| percent(rate, decimals));
            vec![percent(rate, decimals), percent_range(&interval), left, right]
        }
        _ => [no_rate(withdrawn), "·", "·", "·"].map(String::from).into(),
    };
    cells.push(grouped(forfeits));
    cells
}
