//! The report, as a list of sections under an opening.

use std::collections::{HashMap, HashSet};

use askama::Template;

use super::canvas::Chart;
use super::section::{MAX_FOLDED, Section};
use crate::report::selection::Selection;
use crate::results::benchmark::Benchmark;
use crate::results::{MatchupResult, PlayerId, Sweep};
use crate::text::group_by;
use crate::tournament::tune::Trace;

/// The most sweeps that are shown. A tournament has a sweep for every pair of players, which would
/// swamp the page.
const MAX_SWEEPS: usize = 24;

/// The report. Its `Display` implementation writes the HTML.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    /// The answer of the first section on each topic.
    opening: Vec<String>,
    sections: Vec<Section>,
    /// Whether any section is about games that were played.
    has_games: bool,
    omitted_sweeps: usize,
    omitted_settings: usize,
}

impl Report {
    /// A section for each group of comparisons, each search, each benchmark, each setting and each
    /// sweep.
    pub fn new(selection: &Selection, traces: &[Trace], benchmarks: &[Benchmark]) -> Self {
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
        sections.extend(benchmarks.iter().map(Section::of_benchmark));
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
            opening: take_opening(&mut sections),
            has_games: sections.len() > benchmarks.len(),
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

/// Takes the answer of the first section on each topic. Among several, each names its topic.
fn take_opening(sections: &mut [Section]) -> Vec<String> {
    let topics = group_by(sections, |section| section.topic.clone());
    let has_several = topics.len() > 1;
    let take = |mut sections: Vec<&mut Section>| {
        let Section { topic, answer, .. } = sections.remove(0);
        let answer = std::mem::take(answer);
        let names_topic = answer.starts_with(&format!("At {topic},"));
        if has_several && !names_topic { format!("{topic}: {answer}") } else { answer }
    };
    topics.into_iter().map(take).collect()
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
