//! Results as plain-text tables.

use indexmap::IndexMap;

use crate::Density;
use crate::results::benchmark::Benchmark;
use crate::results::standings::rating_in_words;
use crate::results::stats::{Interval, Role, Tally};
use crate::results::{MatchupResult, Standing, Sweep};
use crate::text::{ShortNames, layout};
use crate::text::{decimals, grouped, margin_in_percent, percent, percent_range, time_in_words};

const MAX_LABEL: usize = 32;
/// The headings of [`row_cells`].
pub const RATE_COLUMNS: [&str; 5] = ["win rate", "95% interval", "as Left", "as Right", "forfeits"];

/// The headings of a table, and its lines.
pub struct Cells {
    pub header: Vec<&'static str>,
    pub lines: Vec<Vec<String>>,
}

impl Cells {
    /// Lays the table out, with names in its first `name_columns` columns. Long names are shortened.
    fn into_text(mut self, name_columns: usize) -> String {
        let names = self.lines.iter().flat_map(|line| &line[..name_columns]);
        let names = ShortNames::new(names.map(String::as_str), MAX_LABEL);
        for name in self.lines.iter_mut().flat_map(|line| &mut line[..name_columns]) {
            *name = names.of(name);
        }
        layout(self.header.into_iter().map(String::from).collect(), self.lines, name_columns)
    }
}

/// A line for each opponent of one player.
pub fn matchups(rows: &[MatchupResult]) -> String {
    let line = |row: &MatchupResult| [vec![row.opponent().into()], row_cells(row).into()].concat();
    let header = ["opponent"].into_iter().chain(RATE_COLUMNS).collect();
    Cells { header, lines: rows.iter().map(line).collect() }.into_text(1)
}

/// A line for each player of a comparison against each opponent.
pub fn comparison(rows: &[&MatchupResult]) -> String {
    let line = |row: &&MatchupResult| {
        let [mut rate, interval, _as_left, _as_right, forfeits] = row_cells(row);
        if row.withdrawn {
            // One player's withdrawal ends both rows, and the other must not look guilty.
            rate = "not compared".into();
        }
        vec![row.player().into(), row.opponent().into(), rate, interval, forfeits, difference(row)]
    };
    let mut header = vec!["player", "opponent", "win rate", "95% interval", "forfeits"];
    header.push(difference_heading(rows));
    Cells { header, lines: rows.iter().map(line).collect() }.into_text(2)
}

/// The heading of a column of [`difference`]s.
pub fn difference_heading(rows: &[&MatchupResult]) -> &'static str {
    let is_corrected = rows.iter().any(|row| row.corrected_difference().is_some());
    if is_corrected { "corrected difference" } else { "difference" }
}

/// The points by which a comparison's new player leads, as its sentence gives them.
pub fn difference(row: &MatchupResult) -> String {
    let Some(lead) = row.lead() else { return "·".into() };
    format!("{:+.*}", decimals(&lead.interval()).max(2), 100.0 * lead.mean + 0.0)
}

/// A line for each player's time a move, or `None` if no times were taken.
pub fn timings(rows: &[&MatchupResult]) -> Option<String> {
    let cells = timing_cells(rows)?;
    let name_columns = cells.header.iter().position(|&name| name == "moves")?;
    Some(cells.into_text(name_columns))
}

/// The cells of [`timings`].
pub fn timing_cells(rows: &[&MatchupResult]) -> Option<Cells> {
    let is_sweep = rows.iter().any(|row| row.setting != rows[0].setting);
    let mut lines = IndexMap::new();
    for (row, role) in rows.iter().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
        let Some(timing) = &row.details.timings[role] else { continue };
        let mut line = vec![row.players[role].label.to_string()];
        line.extend(is_sweep.then(|| row.setting.size_and_density()));
        line.push(grouped(timing.moves));
        let times =
            [timing.mean, timing.median, timing.percentile_95, timing.longest, timing.start_up];
        line.extend(times.map(time_in_words));
        lines.insert((&row.setting, &row.players[role].label), line);
    }
    let mut header = vec!["time a move"];
    header.extend(is_sweep.then_some("deals"));
    header.extend(["moves", "mean", "median", "95th", "longest", "start-up"]);
    (!lines.is_empty()).then(|| Cells { header, lines: lines.into_values().collect() })
}

/// A line for each subject of a benchmark.
pub fn speeds(benchmark: &Benchmark) -> String {
    speed_cells(benchmark).into_text(1)
}

/// The cells of [`speeds`].
pub fn speed_cells(Benchmark { speeds, .. }: &Benchmark) -> Cells {
    let has_players = speeds[0].ratio.is_some();
    let has_ratios = has_players && speeds.len() > 1;
    let has_accuracy = speeds.iter().any(|speed| speed.accuracy.is_some());
    let mut header =
        if has_players { vec!["player", "a move"] } else { vec!["workload", "item", "time"] };
    header.push("95% interval");
    if has_ratios {
        header.extend(["ratio", "95% interval"]);
    }
    if has_accuracy {
        header.push("accuracy");
    }

    let mut lines = Vec::new();
    for (index, speed) in speeds.iter().enumerate() {
        let mut line = vec![speed.subject.clone()];
        if !has_players {
            line.push(speed.item().into());
        }
        let [time, low, high] = speed.times_in_words();
        let has_one_unit = low.split(' ').next_back() == high.split(' ').next_back();
        let low = if has_one_unit { low.split(' ').next().unwrap_or_default() } else { &low };
        line.extend([time, format!("{low}–{high}")]);
        match speed.ratio_in_words() {
            _ if !has_ratios => {}
            Some([ratio, low, high]) if index + 1 < speeds.len() => {
                line.extend([ratio, format!("{low}–{high}")]);
            }
            _ => line.extend(["1".into(), "·".into()]),
        }
        if has_accuracy {
            let cell = |share| format!("{} of {}", percent(share, 1), grouped(speed.decisive));
            line.push(speed.accuracy.map_or("·".into(), cell));
        }
        lines.push(line);
    }
    Cells { header, lines }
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
    let header = ["#", "player", "rating"].into_iter().chain(RATE_COLUMNS).collect();
    let lines = standings.iter().map(|standing| {
        let rating = standing.rating.map_or("·".into(), rating_in_words);
        let mut line = vec![standing.rank().to_string(), standing.player().into(), rating];
        line.extend(rate_cells(&standing.total, standing.interval(), false, standing.forfeits()));
        line
    });
    Cells { header, lines: lines.collect() }.into_text(2)
}

/// Each player's win rate against every other. The columns are headed by ranks if labels would make
/// the table wider than 80 characters.
pub fn cross_table(standings: &[Standing]) -> String {
    let names = ShortNames::new(standings.iter().map(Standing::player), MAX_LABEL);
    let label = |standing: &Standing| names.of(standing.player());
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
