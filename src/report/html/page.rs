//! The sections of the report.

use std::collections::{HashMap, HashSet};

use askama::Template;

use super::canvas::Chart;
use super::{answers, charts, commands, sweep_chart, time_chart, trace_chart};
use crate::report::selection::{self, Selection};
use crate::report::tables;
use crate::results::comparison::{self, Comparison, Findings};
use crate::results::{
    MatchupResult, PlayerId, Setting, Status, Sweep, adjudication_mark, caveats, standings,
};
use crate::text::group_by;
use crate::text::{escape_controls, grouped, percent};
use crate::tournament::tune::Trace;

/// The most sweeps that are shown. A tournament has a sweep for every pair of players, which would
/// swamp the page.
const MAX_SWEEPS: usize = 24;
/// The most collapsed sections that are shown, and the most comparisons in one chart. A fine sweep
/// has a collapsed section for each of its cells.
const MAX_FOLDED: usize = 400;

/// The report. Its `Display` implementation writes the HTML.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    sections: Vec<Section>,
    omitted_sweeps: usize,
    omitted_settings: usize,
}

struct Section {
    title: String,
    /// What the section shows. The first section's answer opens the page.
    answer: String,
    /// Whether the section starts out expanded. A setting that a sweep's chart covers is collapsed.
    is_open: bool,
    charts: Vec<Chart>,
    caveats: Vec<String>,
    /// The headings of the section's table, whose rows are `lines`.
    header: Vec<&'static str>,
    lines: Vec<Vec<String>>,
    /// The commands that reproduce the section. They are left out for a class's league, and a trace
    /// does not hold its own.
    commands: Option<Vec<String>>,
}

impl Report {
    /// A section for each group of comparisons, each search, each setting and each sweep.
    pub fn new(selection: &Selection, traces: &[Trace]) -> Self {
        let rows = &selection.matchups;
        // Students see the page of their league, so it must not reveal the seed or the names of the
        // uploads.
        let secret_seeds: HashSet<u64> =
            rows.iter().filter(|row| row.is_of_class).map(|row| row.setting.seed).collect();
        let is_secret = |row: &MatchupResult| secret_seeds.contains(&row.setting.seed);

        let mut sweeps = Sweep::all(rows);
        let swept: HashSet<_> =
            sweeps.iter().flat_map(|sweep| &sweep.rows).map(|row| row.key()).collect();
        let (folded, open): (Vec<_>, Vec<_>) = group_by(rows, |row| &row.setting)
            .into_iter()
            .partition(|rows| rows.iter().all(|row| swept.contains(&row.key())));
        // Sweeps that involve `random` come first, so that they are the last to be omitted.
        sweeps.sort_by_key(|sweep| !sweep.rows[0].players.iter().any(PlayerId::is_random));

        let mut sections = Vec::new();
        for comparisons in selection.comparisons() {
            sections.push(Section::of_comparisons(&comparisons, is_secret(comparisons[0].new)));
        }
        sections.extend(traces.iter().map(Section::of_search));
        for rows in &open {
            sections.push(Section::of_setting(rows, is_secret(rows[0])));
        }
        for sweep in sweeps.iter().take(MAX_SWEEPS) {
            sections.push(Section::of_sweep(sweep, is_secret(sweep.rows[0])));
        }
        for rows in folded.iter().take(MAX_FOLDED) {
            sections
                .push(Section { is_open: false, ..Section::of_setting(rows, is_secret(rows[0])) });
        }
        number_repeated_titles(&mut sections);
        Self {
            sections,
            omitted_sweeps: sweeps.len().saturating_sub(MAX_SWEEPS),
            omitted_settings: folded.len().saturating_sub(MAX_FOLDED),
        }
    }

    /// Whether any section has ratings, which then need explaining.
    fn has_ratings(&self) -> bool {
        self.charts().any(|chart| chart.title.contains("Elo"))
    }

    /// Every chart, in the order of the page.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.sections.iter().flat_map(|section| &section.charts)
    }
}

impl Section {
    fn of_setting(rows: &[&MatchupResult], is_secret: bool) -> Self {
        let once_each = selection::one_way(rows);
        let title = setting_text(&rows[0].setting, is_secret) + adjudication_mark(&once_each);
        let mut standings = standings::rank(&once_each);
        standings.retain(|standing| standing.total.pairs > 0);
        let mut charts = Vec::new();
        if !standings.is_empty() {
            charts.extend(time_chart::draw(&standings, &title));
            charts.push(charts::ratings(&standings, &title));
            charts.push(charts::cross_table(&standings, &title));
            charts.push(charts::sides(&standings, &title));
        }

        let mut caveats = caveats::of_stored(&once_each);
        caveats.extend(once_each.iter().copied().filter_map(caveats::sprt_outcome));
        let line = |row: &&MatchupResult| line([row.player(), row.opponent()], row);
        Self {
            answer: answers::of_setting(&once_each, &standings),
            charts,
            caveats,
            header: header(["player", "opponent"]),
            lines: once_each.iter().map(line).collect(),
            commands: (!is_secret).then(|| commands::for_setting(&once_each)),
            title,
            is_open: true,
        }
    }

    fn of_comparisons(comparisons: &[Comparison], is_secret: bool) -> Self {
        let Comparison { new, old } = comparisons[0];
        let rows: Vec<_> = comparisons.iter().flat_map(|comparison| comparison.rows()).collect();
        let players =
            format!("{}: {} compared with {}", new.setting.game, new.player(), old.player());
        let is_sweep = rows.iter().any(|row| row.setting != new.setting);
        // Names the opponent of a row, and in a sweep its size and density too.
        let condition = |row: &MatchupResult| {
            let (opponent, setting) = (row.opponent(), &row.setting);
            if is_sweep {
                format!("{opponent} {} {}", setting.sizes_text(), setting.density_text())
            } else {
                opponent.into()
            }
        };

        let shown = &comparisons[..comparisons.len().min(MAX_FOLDED)];
        let findings = Findings::of(comparisons).with_full_unit();
        let mut caveats = Vec::new();
        // The answer says all there is to say of a lone comparison.
        for &comparison in shown.iter().filter(|_| comparisons.len() > 1) {
            for sentence in answers::with_rates(&findings, comparison) {
                caveats.push(comparison::with_setting(comparison.new, is_sweep, sentence));
            }
        }
        caveats.extend(caveats::of_stored(&rows));

        let differences: Vec<_> =
            shown.iter().map(|comparison| (condition(comparison.new), comparison.new)).collect();
        let mut charts = vec![charts::differences(&differences, &players)];
        if !is_sweep {
            charts.extend(time_chart::draw(&standings::rank(&rows), &players));
        }
        Self {
            title: format!("{players} ({})", shared_terms(&rows, is_secret)),
            is_open: true,
            answer: answers::of_comparisons(&findings, comparisons[0]),
            charts,
            caveats,
            header: header(["player", "opponent"]),
            lines: rows.iter().map(|row| line([row.player(), &condition(row)], row)).collect(),
            commands: (!is_secret).then(|| commands::for_comparisons(comparisons)),
        }
    }

    fn of_search(trace: &Trace) -> Self {
        let lines = trace.candidates.iter().map(|candidate| {
            vec![
                escape_controls(&candidate.player),
                (candidate.round + 1).to_string(),
                grouped(candidate.games),
                candidate.win_rate().map_or("withdrawn".into(), |rate| percent(rate, 2)),
                grouped(candidate.forfeits),
            ]
        });
        Self {
            title: format!("Tuning {}", trace.title),
            answer: answers::of_search(trace),
            is_open: true,
            charts: (0..trace.names.len()).map(|index| trace_chart::draw(trace, index)).collect(),
            caveats: Vec::new(),
            header: vec!["candidate", "round", "games", "win rate", "forfeits"],
            lines: lines.collect(),
            commands: Some(Vec::new()),
        }
    }

    fn of_sweep(sweep: &Sweep, is_secret: bool) -> Self {
        let first = sweep.rows[0];
        let players =
            format!("{}: {} against {}", first.setting.game, first.player(), first.opponent());
        let line = |row: &&MatchupResult| {
            line([&row.setting.sizes_text(), &row.setting.density_text()], row)
        };
        Self {
            title: format!("{players} ({})", shared_terms(&sweep.rows, is_secret)),
            is_open: true,
            answer: answers::of_sweep(sweep),
            charts: vec![sweep_chart::draw(sweep, &players)],
            caveats: caveats::of_stored(&sweep.rows),
            header: header(["size", "density"]),
            lines: sweep.rows.iter().map(line).collect(),
            commands: (!is_secret).then(|| commands::for_sweep(sweep)),
        }
    }
}

fn setting_text(setting: &Setting, is_secret: bool) -> String {
    if is_secret { format!("{}, secret seed", setting.without_seed()) } else { setting.to_string() }
}

/// What the rows' settings have in common besides their game, such as `contested, seed 2`.
fn shared_terms(rows: &[&MatchupResult], is_secret: bool) -> String {
    let mut setting = rows[0].setting.clone();
    if rows.iter().any(|row| row.setting != setting) {
        setting.sizes = None;
    }
    let text = setting_text(&setting, is_secret) + adjudication_mark(rows);
    text.split_once(", ").map_or(&*text, |(_game, terms)| terms).into()
}

/// Appends `#2`, `#3` and so on to repeated titles. Titles repeat when sections differ only in a
/// secret seed.
fn number_repeated_titles(sections: &mut [Section]) {
    let mut counts = HashMap::new();
    for section in sections {
        let count = counts.entry(section.title.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            section.title += &format!(" #{count}");
        }
    }
}

/// The headings of a section's table, of which `names` are the first two.
fn header(names: [&'static str; 2]) -> Vec<&'static str> {
    [&names[..], &["games"], &tables::RATE_COLUMNS].concat()
}

/// One line of a section's table, of which `names` are the first two cells.
fn line(names: [&str; 2], row: &MatchupResult) -> Vec<String> {
    let mut games = grouped(row.games());
    if row.status() == Status::Partial {
        let shard = if row.first_pair > 0 { ", a shard" } else { "" };
        games += &format!(" of {} (partial{shard})", grouped(row.total_games));
    }
    [names.map(String::from).into(), vec![games], tables::row_cells(row).into()].concat()
}
