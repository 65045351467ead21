//! The sections of the report.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;

use super::canvas::Chart;
use super::{charts, commands, sweep_chart};
use crate::grouping::group_by;
use crate::report::{selection, tables};
use crate::results::{MatchupResult, PlayerId, Status, Sweep, caveats, comparison, standings};
use crate::text::grouped;

/// A tournament's sweep has a matchup for every two players, which would swamp the page.
const MAX_SWEEPS: usize = 24;
/// So would a section for each cell of a fine sweep.
const MAX_FOLDED: usize = 400;

/// The page, which is written by displaying it.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    sections: Vec<Section>,
    omitted_sweeps: usize,
    omitted_settings: usize,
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
    pub fn new(rows: Vec<MatchupResult>) -> Result<Self> {
        let (comparisons, rows) = selection::split_comparisons(rows)?;
        let rows = selection::distinct(rows)?;
        let mut sweeps = Sweep::all(&rows);
        let swept: HashSet<_> =
            sweeps.iter().flat_map(|sweep| &sweep.rows).map(|row| row.key()).collect();
        let (folded, open): (Vec<_>, Vec<_>) = group_by(&rows, |row| &row.setting)
            .into_iter()
            .partition(|rows| rows.iter().all(|row| swept.contains(&row.key())));
        sweeps.sort_by_key(|sweep| !sweep.rows[0].players.iter().any(PlayerId::is_random));
        let mut sections: Vec<_> =
            open.iter().map(|rows| Section::of_setting(rows, true)).collect();
        let by_players = group_by(&comparisons, |[new, old]| {
            (&new.setting.game, &new.players[0], &old.players[0])
        });
        sections
            .splice(..0, by_players.iter().map(|comparisons| Section::of_comparisons(comparisons)));
        sections.extend(sweeps.iter().take(MAX_SWEEPS).map(Section::of_sweep));
        sections
            .extend(folded.iter().take(MAX_FOLDED).map(|rows| Section::of_setting(rows, false)));
        Ok(Self {
            sections,
            omitted_sweeps: sweeps.len().saturating_sub(MAX_SWEEPS),
            omitted_settings: folded.len().saturating_sub(MAX_FOLDED),
        })
    }

    /// Every chart, in the order of the page.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.sections.iter().flat_map(|section| &section.charts)
    }
}

impl Section {
    fn of_setting(rows: &[&MatchupResult], is_open: bool) -> Self {
        let (title, once_each) = (rows[0].setting.to_string(), selection::one_way(rows));
        let mut standings = standings::rank(&once_each);
        standings.retain(|standing| standing.total.pairs > 0);
        let draw = [charts::ratings, charts::cross_table, charts::sides];
        let charts = if standings.is_empty() { &[][..] } else { &draw };
        let mut caveats = caveats::of_stored(&once_each);
        caveats.extend(once_each.iter().copied().filter_map(caveats::sprt_outcome));
        let line = |row: &&MatchupResult| line([row.player(), row.opponent()], row);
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

    fn of_comparisons(comparisons: &[&[MatchupResult; 2]]) -> Self {
        let ([new, old], rows): (_, Vec<_>) =
            (comparisons[0], comparisons.iter().copied().flatten().collect());
        let title =
            format!("{}: {} compared with {}", new.setting.game, new.player(), old.player());
        let is_sweep = rows.iter().any(|row| row.setting != new.setting);
        let condition = |row: &MatchupResult| match is_sweep {
            true => format!(
                "{} {} {}",
                row.opponent(),
                row.setting.sizes_text(),
                row.setting.density_text()
            ),
            false => row.opponent().into(),
        };
        let shown: Vec<_> =
            comparisons.iter().take(MAX_FOLDED).map(|[new, _]| (condition(new), new)).collect();
        let findings = shown.iter().flat_map(|(_, row)| {
            [comparison::sentence(row), caveats::sprt_outcome(row)]
                .into_iter()
                .flatten()
                .map(move |text| comparison::placed(row, is_sweep, text))
        });
        Self {
            charts: vec![charts::differences(&shown, &title)],
            caveats: findings.chain(caveats::of_stored(&rows)).collect(),
            header: header(["player", "opponent"]),
            lines: rows.iter().map(|row| line([row.player(), &condition(row)], row)).collect(),
            commands: commands::for_comparisons(comparisons),
            title,
            is_open: true,
        }
    }

    fn of_sweep(sweep: &Sweep) -> Self {
        let first = sweep.rows[0];
        let title =
            format!("{}: {} against {}", first.setting.game, first.player(), first.opponent());
        let line = |row: &&MatchupResult| {
            line([&row.setting.sizes_text(), &row.setting.density_text()], row)
        };
        Self {
            charts: vec![sweep_chart::draw(sweep, &title)],
            caveats: caveats::of_stored(&sweep.rows),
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

fn line(names: [&str; 2], row: &MatchupResult) -> Vec<String> {
    let mut games = grouped(row.games());
    if row.status() == Status::Partial {
        let shard = if row.first_pair > 0 { ", a shard" } else { "" };
        games += &format!(" of {} (partial{shard})", grouped(row.total_games));
    }
    [names.map(String::from).into(), vec![games], tables::row_cells(row)].concat()
}
