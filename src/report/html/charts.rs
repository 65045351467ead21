//! The charts that have a row for each player, or for each comparison.

use console::measure_text_width;

use super::axis::Axis;
use super::canvas::{CHARACTER, Chart, WIDTH, colour};
use crate::results::MatchupResult;
use crate::results::standings::{Standing, rating_in_words};
use crate::stats::Interval;
use crate::text::{decimals, margin_in_percent, percent, percent_range};

const ROW: f64 = 22.0;
const MAX_LABEL: usize = 20;

/// Where the rows lie.
struct Rows {
    /// Each one's rank, if it has one, and its label.
    labels: Vec<(String, String)>,
    top: f64,
}

/// A value, its interval, and both in words.
type Estimate = (f64, Interval, String);

/// Ratings with their error bars.
pub fn ratings(standings: &[Standing], setting: &str) -> Chart {
    let estimate = |standing: &Standing| {
        standing.rating.map(|rating| (rating.elo, rating.interval(), rating_in_words(rating)))
    };
    let estimates: Vec<_> = standings.iter().map(estimate).collect();
    Rows::of(standings, 10.0).error_bars(
        "Standings, in Elo with 95% intervals",
        setting,
        &estimates,
    )
}

/// The differences of a comparison with their error bars, each under the name of its conditions.
pub fn differences(rows: &[(String, &MatchupResult)], players: &str) -> Chart {
    let estimate = |(_, row): &(_, &MatchupResult)| {
        let (points, interval) = (100.0 * row.difference()?, row.difference_interval()?);
        let words = format!(
            "{points:+.0$} ±{1:.0$}",
            decimals(&interval).max(2),
            margin_in_percent(&interval)
        );
        Some((points, 100.0 * interval.start()..=100.0 * interval.end(), words))
    };
    let labels = rows.iter().map(|(label, _)| (String::new(), label.clone())).collect();
    let estimates: Vec<_> = rows.iter().map(estimate).collect();
    Rows { labels, top: Chart::TOP + 10.0 }.error_bars(
        "Difference, in points with 95% intervals",
        players,
        &estimates,
    )
}

/// Each player's win rate against each other: blue above 50%, orange below.
pub fn cross_table(standings: &[Standing], setting: &str) -> Chart {
    let rows = Rows::of(standings, 10.0);
    let (left, columns) = (rows.left(), standings.len() as f64);
    let cell = ((WIDTH - 8.0 - left) / columns).floor().clamp(27.0, 60.0);
    let width = WIDTH.max(left + cell * columns + 8.0);
    let mut chart = rows.chart("Cross table, % won by the row against the column", setting, width);
    for (column, opponent) in standings.iter().enumerate() {
        let x = left + cell * column as f64;
        chart.label(
            "middle faint",
            [x + cell / 2.0, rows.top - 10.0],
            &opponent.rank().to_string(),
            4,
        );
        for (y, standing) in rows.middles().zip(standings) {
            let Some(tally) = standing.against(opponent) else { continue };
            let (rate, interval) =
                (tally.win_rate().unwrap_or(0.5), percent_range(&tally.interval()));
            let tip = format!("{} against {}: {interval}", standing.player(), opponent.player());
            let (hue, depth) = (colour(usize::from(rate < 0.5)), 0.06 + (rate - 0.5).abs());
            chart.square(&hue, [x, y - ROW / 2.0], [cell - 1.0, ROW - 1.0], depth, &tip);
            let figure = percent(rate, usize::from(cell >= 40.0));
            chart.label("middle", [x + cell / 2.0, y], figure.trim_end_matches('%'), 5);
        }
    }
    chart
}

/// Each player's win rate as Left and as Right.
pub fn sides(standings: &[Standing], setting: &str) -> Chart {
    let rows = Rows::of(standings, 28.0);
    let mut chart = rows.chart("Left against Right, win rate by side", setting, WIDTH);
    chart.legend(&["as Left", "as Right"], Chart::TOP - 2.0);
    let rates = standings.iter().flat_map(|standing| standing.total.rates_by_side());
    let points = rates.map(|rate| 100.0 * rate..=100.0 * rate);
    let axis = Axis::covering(points, 50.0, [rows.left() + 14.0, WIDTH - 20.0]);
    rows.rule(&mut chart, &axis, "%");
    for (y, standing) in rows.middles().zip(standings) {
        let [left, right] = standing.total.rates_by_side();
        // One a little above the other, so that equal rates do not hide each other.
        let points = [[axis.at(100.0 * left), y - 4.0], [axis.at(100.0 * right), y + 4.0]];
        chart.line("grid", &points);
        chart.marker(0, points[0], &percent(left, 1));
        chart.marker(1, points[1], &percent(right, 1));
    }
    chart
}

impl Rows {
    /// A row for each player, this far below the titles.
    fn of(standings: &[Standing], margin: f64) -> Self {
        let labels = standings
            .iter()
            .map(|standing| (standing.rank().to_string(), standing.player().into()));
        Self { labels: labels.collect(), top: Chart::TOP + margin }
    }

    /// A chart with the ranks and the labels down its left.
    fn chart(&self, title: &str, setting: &str, width: f64) -> Chart {
        let mut chart = Chart::new(title, setting, width, self.bottom() + 8.0);
        for (y, (rank, label)) in self.middles().zip(&self.labels) {
            chart.label("end faint", [24.0, y], rank, 4);
            chart.label("", [30.0, y], label, MAX_LABEL);
        }
        chart
    }

    /// A chart with an error bar in each row that has an estimate, on an axis that includes 0.
    fn error_bars(&self, title: &str, setting: &str, estimates: &[Option<Estimate>]) -> Chart {
        let mut chart = self.chart(title, setting, WIDTH);
        let widest =
            estimates.iter().flatten().map(|(.., words)| words.chars().count()).max().unwrap_or(0);
        let pixels = [self.left() + 14.0, WIDTH - 22.0 - CHARACTER * widest as f64];
        let axis = Axis::covering(
            estimates.iter().flatten().map(|(_, interval, _)| interval.clone()),
            0.0,
            pixels,
        );
        self.rule(&mut chart, &axis, "");
        for (y, estimate) in self.middles().zip(estimates) {
            let Some((value, interval, words)) = estimate else { continue };
            let [low, high] = [interval.start(), interval.end()].map(|end| axis.at(*end));
            let (above, below) = (y - 6.0, y + 6.0);
            chart.line(
                &colour(0),
                &[[low, above], [low, below], [low, y], [high, y], [high, above], [high, below]],
            );
            chart.marker(0, [axis.at(*value), y], words);
            chart.label("end", [WIDTH - 8.0, y], words, 20);
        }
        chart
    }

    /// The middle of each row.
    fn middles(&self) -> impl Iterator<Item = f64> {
        (0..).map(|row| self.top + ROW * (f64::from(row) + 0.5))
    }

    /// Where the labels end.
    fn left(&self) -> f64 {
        let widths = self.labels.iter().map(|(_, label)| measure_text_width(label));
        38.0 + CHARACTER * widths.max().unwrap_or(0).min(MAX_LABEL) as f64
    }

    fn bottom(&self) -> f64 {
        self.top + ROW * self.labels.len() as f64
    }

    /// Draws a line through the rows at each tick, and numbers those that have room.
    fn rule(&self, chart: &mut Chart, axis: &Axis, unit: &str) {
        let mut free_from = 0.0;
        for &tick in &axis.ticks {
            let (x, text) = (axis.at(tick), format!("{tick}{unit}"));
            chart.line("grid", &[[x, self.top], [x, self.bottom()]]);
            let half = CHARACTER * text.len() as f64 / 2.0;
            if x - half >= free_from {
                chart.label("middle faint", [x, self.top - 10.0], &text, 8);
                free_from = x + half + 4.0;
            }
        }
    }
}
