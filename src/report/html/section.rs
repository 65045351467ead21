//! What the report shows of each kind of result.

use super::canvas::Chart;
use super::{answers, charts, commands, sweep_chart, time_chart, trace_chart};
use crate::report::selection;
use crate::report::tables::{self, Cells};
use crate::results::benchmark::Benchmark;
use crate::results::comparison::{self, Comparison, Findings};
use crate::results::{
    MatchupResult, PlayerId, Setting, Status, Sweep, adjudication_mark, caveats, standings,
};
use crate::text::{escape_controls, grouped, percent};
use crate::tournament::tune::Trace;

/// The most collapsed sections that are shown, and the most comparisons in one chart. A fine sweep
/// has a collapsed section for each of its cells.
pub const MAX_FOLDED: usize = 400;

/// One part of the report.
pub struct Section {
    pub title: String,
    /// Its game, or else its search or its benchmark. The page opens with an answer on each topic.
    pub topic: String,
    /// What the section shows. It is empty if it has gone into the page's opening.
    pub answer: String,
    /// Whether the section starts out expanded. A setting that a sweep's chart covers is collapsed.
    pub is_open: bool,
    pub charts: Vec<Chart>,
    pub caveats: Vec<String>,
    pub tables: Vec<Cells>,
    /// The commands that reproduce the section. They are left out for a class's league.
    pub commands: Option<Vec<String>>,
}

impl Section {
    /// The standings and the matchups of one setting.
    pub fn of_setting(rows: &[&MatchupResult], is_secret: bool) -> Self {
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
            topic: rows[0].setting.game.to_string(),
            tables: with_timings(
                header(["player", "opponent"]),
                once_each.iter().map(line),
                &once_each,
            ),
            commands: (!is_secret).then(|| commands::for_setting(&once_each)),
            title,
            is_open: true,
        }
    }

    /// Some comparisons of the same two players.
    pub fn of_comparisons(comparisons: &[Comparison], is_secret: bool) -> Self {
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
        let header =
            [header(["player", "opponent"]), vec![tables::difference_heading(&rows)]].concat();
        let line = |row: &&MatchupResult| {
            [line([row.player(), &condition(row)], row), vec![tables::difference(row)]].concat()
        };
        Self {
            title: format!("{players} ({})", shared_terms(&rows, is_secret)),
            is_open: true,
            answer: answers::of_comparisons(&findings, comparisons),
            charts,
            caveats,
            topic: new.setting.game.to_string(),
            tables: with_timings(header, rows.iter().map(line), &rows),
            commands: (!is_secret).then(|| commands::for_comparisons(comparisons)),
        }
    }

    /// The candidates of a search, and its pick.
    pub fn of_search(trace: &Trace) -> Self {
        let lines = trace.candidates.iter().map(|candidate| {
            vec![
                escape_controls(&candidate.player),
                PlayerId::read("", &candidate.opponent).typed.to_string(),
                (candidate.round + 1).to_string(),
                grouped(candidate.games),
                candidate.win_rate().map_or("withdrawn".into(), |rate| percent(rate, 2)),
                candidate.score.map_or("·".into(), |score| percent(score, 2)),
                grouped(candidate.forfeits),
            ]
        });
        let header =
            vec!["candidate", "opponent", "round", "games", "win rate", "score", "forfeits"];
        let caveat = if trace.has_scores() {
            "A score is a win rate without the luck of its round's deals. The highest scores are still \
             partly luck, so only the closing comparison can show a gain."
        } else {
            "Each round had deals of its own, so these win rates differ by luck too."
        };
        let title = format!("Tuning {}", trace.title);
        Self {
            topic: title.clone(),
            title,
            answer: answers::of_search(trace),
            is_open: true,
            charts: (0..trace.names.len()).map(|index| trace_chart::draw(trace, index)).collect(),
            caveats: vec![caveat.into()],
            tables: vec![Cells { header, lines: lines.collect() }],
            commands: Some(commands::for_search(trace)),
        }
    }

    /// The speeds in one setting.
    pub fn of_benchmark(benchmark: &Benchmark) -> Self {
        let title = format!("Speed at {}", benchmark.setting);
        Self {
            topic: title.clone(),
            title,
            answer: benchmark.sentence(),
            is_open: true,
            charts: vec![charts::speeds(benchmark)],
            caveats: benchmark.caveats(),
            tables: vec![tables::speed_cells(benchmark)],
            commands: Some(Vec::new()),
        }
    }

    /// One matchup over its sizes and densities.
    pub fn of_sweep(sweep: &Sweep, is_secret: bool) -> Self {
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
            topic: first.setting.game.to_string(),
            tables: with_timings(
                header(["size", "density"]),
                sweep.rows.iter().map(line),
                &sweep.rows,
            ),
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

/// A table, and then that of the rows' times if they have any.
fn with_timings(
    header: Vec<&'static str>,
    lines: impl Iterator<Item = Vec<String>>,
    rows: &[&MatchupResult],
) -> Vec<Cells> {
    [Cells { header, lines: lines.collect() }]
        .into_iter()
        .chain(tables::timing_cells(rows))
        .collect()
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
