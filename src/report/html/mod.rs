//! The report: one page that needs no network and no script.

mod axis;
mod canvas;
mod charts;
mod commands;
mod selection;
mod sweep_chart;

use anyhow::Result;
use askama::Template;

use super::{Row, Sweep, caveats, group_by, standings, tables};
use crate::text::grouped;
pub use canvas::Chart;

/// A tournament's sweep has a matchup for every two players, which would swamp the page.
const MAX_SWEEPS: usize = 24;

/// The page, which is written by displaying it.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    sections: Vec<Section>,
    omitted_sweeps: usize,
}

struct Section {
    title: String,
    /// A setting that a sweep's chart already sums up starts out folded.
    is_open: bool,
    charts: Vec<Chart>,
    caveats: Vec<String>,
    header: Vec<&'static str>,
    lines: Vec<Vec<String>>,
    commands: Vec<String>,
}

impl Report {
    /// Takes the rows of any number of results files.
    pub fn new(rows: Vec<Row>) -> Result<Self> {
        let rows = selection::distinct(rows)?;
        let mut sweeps = Sweep::all(&rows);
        let is_swept = |row: &Row| sweeps.iter().any(|sweep| sweep.rows.contains(&row));
        let section =
            |rows: Vec<&Row>| Section::of_setting(&rows, !rows.iter().all(|r| is_swept(r)));
        let settings = group_by(&rows, |row| &row.setting).into_iter().map(section);
        let (open, folded): (Vec<_>, Vec<_>) = settings.partition(|section| section.is_open);
        let lacks_random = |row: &Row| row.names.iter().all(|name| name.player() != "random");
        sweeps.sort_by_key(|sweep| lacks_random(sweep.rows[0]));
        let omitted_sweeps = sweeps.len().saturating_sub(MAX_SWEEPS);
        let sweeps = sweeps.iter().take(MAX_SWEEPS).map(Section::of_sweep);
        Ok(Self {
            sections: open.into_iter().chain(sweeps).chain(folded).collect(),
            omitted_sweeps,
        })
    }

    /// Every chart, in the order of the page.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.sections.iter().flat_map(|section| &section.charts)
    }
}

impl Section {
    fn of_setting(rows: &[&Row], is_open: bool) -> Self {
        let (title, once_each) = (rows[0].setting.to_string(), selection::one_way(rows));
        let mut standings = standings::rank(&once_each);
        standings.retain(|standing| standing.total.pairs > 0);
        let draw = [charts::ratings, charts::cross_table, charts::sides];
        let charts = if standings.is_empty() { &[][..] } else { &draw };
        let mut caveats = caveats::of(&once_each);
        caveats.extend(once_each.iter().filter_map(caveats::sprt_outcome));
        let line = |row: &Row| line([row.player(), row.opponent()], row);
        Self {
            charts: charts.iter().map(|chart| chart(&standings, &title)).collect(),
            caveats,
            header: header(["player", "opponent"]),
            lines: once_each.iter().map(line).collect(),
            commands: commands::for_setting(&once_each),
            title,
            is_open,
        }
    }

    fn of_sweep(sweep: &Sweep) -> Self {
        let first = sweep.rows[0];
        let title =
            format!("{}: {} against {}", first.setting.game, first.player(), first.opponent());
        let line = |row: &&Row| line([&row.setting.size, &row.setting.density], row);
        Self {
            charts: vec![sweep_chart::draw(sweep, &title)],
            caveats: Vec::new(),
            header: header(["size", "density"]),
            lines: sweep.rows.iter().map(line).collect(),
            commands: commands::for_sweep(sweep),
            title,
            is_open: true,
        }
    }
}

fn header(names: [&'static str; 2]) -> Vec<&'static str> {
    [&names[..], &["games"], &tables::RATE_COLUMNS].concat()
}

fn line(names: [&str; 2], row: &Row) -> Vec<String> {
    [names.map(String::from).into(), vec![grouped(row.tally.games())], tables::row_cells(row)]
        .concat()
}
