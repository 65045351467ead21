//! The charts that have a row for each player, or for each comparison.

use console::measure_text_width;

use super::axis::{Axis, power_as_time};
use super::canvas::{CHARACTER, Chart, WIDTH, colour};
use crate::results::MatchupResult;
use crate::results::benchmark::{Benchmark, Speed};
use crate::results::standings::{Standing, rating_in_words};
use crate::results::stats::Interval;
use crate::text::{
    ShortNames, decimals, margin_in_percent, nanoseconds_in_words, percent, percent_range,
};

const ROW_HEIGHT: f64 = 22.0;
const MAX_LABEL: usize = 20;

/// The layout of a chart's rows.
struct Rows {
    labels: Vec<RowLabel>,
    /// The y coordinate of the top of the first row.
    top: f64,
}

/// The text to the left of a row.
struct RowLabel {
    /// Empty in a chart that ranks nothing.
    rank: String,
    name: String,
}

/// A value with its 95% interval.
struct Estimate {
    value: f64,
    interval: Interval,
    /// The value and its margin as text, such as `215 ±6`.
    words: String,
}

/// What the values along an axis are.
#[derive(Clone, Copy)]
enum Scale {
    /// Numbers, on an axis that includes 0.
    Linear,
    /// The logarithms of times in nanoseconds.
    Time,
}

/// Ratings with their error bars.
pub fn ratings(standings: &[Standing], setting: &str) -> Chart {
    let estimate = |standing: &Standing| {
        let rating = standing.rating?;
        Some(Estimate {
            value: rating.elo,
            interval: rating.interval(),
            words: rating_in_words(rating),
        })
    };
    let estimates: Vec<_> = standings.iter().map(estimate).collect();
    Rows::of(standings, 10.0).error_bars(
        "Standings, in Elo with 95% intervals",
        setting,
        &estimates,
        Scale::Linear,
    )
}

/// The time of each subject of a benchmark, with its error bar.
pub fn speeds(Benchmark { setting, speeds, .. }: &Benchmark) -> Chart {
    let power = |nanoseconds: f64| libm::log10(nanoseconds.max(1e-3));
    let estimate = |Speed { nanoseconds: time, .. }: &Speed| {
        Some(Estimate {
            value: power(time.value),
            interval: power(*time.interval.start())..=power(*time.interval.end()),
            words: nanoseconds_in_words(time.value),
        })
    };
    let title = match speeds[0].ratio {
        Some(_) => "Time a move, on a log scale with 95% intervals",
        None => "Time an item, on a log scale with 95% intervals",
    };
    let estimates: Vec<_> = speeds.iter().map(estimate).collect();
    let rows = Rows::unranked(speeds.iter().map(|speed| speed.subject.clone()));
    rows.error_bars(title, &setting.to_string(), &estimates, Scale::Time)
}

/// The differences in win rate of some comparisons, with their error bars. Each result comes with
/// the text that labels its row.
pub fn differences(rows: &[(String, &MatchupResult)], players: &str) -> Chart {
    let estimate = |(_, row): &(_, &MatchupResult)| {
        let lead = row.lead()?;
        let (points, interval) = (100.0 * lead.mean, lead.interval());
        let decimals = decimals(&interval).max(2);
        let margin = margin_in_percent(&interval);
        Some(Estimate {
            value: points,
            interval: 100.0 * interval.start()..=100.0 * interval.end(),
            words: format!("{points:+.decimals$} ±{margin:.decimals$}"),
        })
    };
    let estimates: Vec<_> = rows.iter().map(estimate).collect();
    Rows::unranked(rows.iter().map(|(label, _)| label.clone())).error_bars(
        "Difference, in percentage points with 95% intervals",
        players,
        &estimates,
        Scale::Linear,
    )
}

/// Each player's win rate against each other: blue above 50%, orange below.
pub fn cross_table(standings: &[Standing], setting: &str) -> Chart {
    let rows = Rows::of(standings, 10.0);
    let left = rows.left();
    let columns = standings.len() as f64;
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
            let rate = tally.win_rate().unwrap_or(0.5);
            let interval = percent_range(&tally.interval());
            let tip = format!("{} against {}: {interval}", standing.player(), opponent.player());
            let hue = colour(if rate < 0.5 { 1 } else { 0 });
            let opacity = 0.06 + (rate - 0.5).abs();
            chart.rectangle(
                &hue,
                [x, y - ROW_HEIGHT / 2.0],
                [cell - 1.0, ROW_HEIGHT - 1.0],
                opacity,
                &tip,
            );

            let decimals = if cell >= 40.0 { 1 } else { 0 };
            let figure = percent(rate, decimals);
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
    rows.draw_grid(&mut chart, &axis, |tick| format!("{tick}%"));
    for (y, standing) in rows.middles().zip(standings) {
        let [left, right] = standing.total.rates_by_side();
        // One marker is drawn a little above the other, so that equal rates do not hide each other.
        let points = [[axis.at(100.0 * left), y - 4.0], [axis.at(100.0 * right), y + 4.0]];
        chart.line("grid", &points);
        chart.marker(0, points[0], &percent(left, 1));
        chart.marker(1, points[1], &percent(right, 1));
    }
    chart
}

impl Rows {
    /// Lays out a row for each player, starting `margin` pixels below the titles.
    fn of(standings: &[Standing], margin: f64) -> Self {
        let labels = standings.iter().map(|standing| RowLabel {
            rank: standing.rank().to_string(),
            name: standing.player().into(),
        });
        Self { labels: labels.collect(), top: Chart::TOP + margin }
    }

    /// Lays out a row for each name.
    fn unranked(names: impl Iterator<Item = String>) -> Self {
        let labels = names.map(|name| RowLabel { rank: String::new(), name });
        Self { labels: labels.collect(), top: Chart::TOP + 10.0 }
    }

    /// A chart with the ranks and the labels down its left.
    fn chart(&self, title: &str, setting: &str, width: f64) -> Chart {
        let mut chart = Chart::new(title, setting, width, self.bottom() + 8.0);
        let names = ShortNames::new(self.labels.iter().map(|label| &*label.name), MAX_LABEL);
        for (y, RowLabel { rank, name }) in self.middles().zip(&self.labels) {
            chart.label("end faint", [24.0, y], rank, 4);
            chart.short_label("", [30.0, y], names.of(name), name);
        }
        chart
    }

    /// A chart with an error bar in each row that has an estimate.
    fn error_bars(
        &self,
        title: &str,
        setting: &str,
        estimates: &[Option<Estimate>],
        scale: Scale,
    ) -> Chart {
        let mut chart = self.chart(title, setting, WIDTH);

        let widest = estimates
            .iter()
            .flatten()
            .map(|estimate| estimate.words.chars().count())
            .max()
            .unwrap_or(0);
        let pixels = [self.left() + 14.0, WIDTH - 22.0 - CHARACTER * widest as f64];
        let intervals = estimates.iter().flatten().map(|estimate| estimate.interval.clone());
        let (axis, tick_text): (Axis, fn(f64) -> String) = match scale {
            Scale::Linear => (Axis::covering(intervals, 0.0, pixels), |tick| tick.to_string()),
            Scale::Time => {
                let ends = intervals.flat_map(|interval| [*interval.start(), *interval.end()]);
                (Axis::of_powers(ends, pixels), power_as_time)
            }
        };
        self.draw_grid(&mut chart, &axis, tick_text);

        for (y, estimate) in self.middles().zip(estimates) {
            let Some(Estimate { value, interval, words }) = estimate else { continue };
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

    /// The y coordinate of the middle of each row.
    fn middles(&self) -> impl Iterator<Item = f64> {
        (0..).map(|row| self.top + ROW_HEIGHT * (f64::from(row) + 0.5))
    }

    /// The x coordinate at which the labels end and the plot begins.
    fn left(&self) -> f64 {
        let widths = self.labels.iter().map(|label| measure_text_width(&label.name));
        38.0 + CHARACTER * widths.max().unwrap_or(0).min(MAX_LABEL) as f64
    }

    fn bottom(&self) -> f64 {
        self.top + ROW_HEIGHT * self.labels.len() as f64
    }

    /// Draws a vertical line at each tick, and labels the tick unless that would overlap the
    /// previous label.
    fn draw_grid(&self, chart: &mut Chart, axis: &Axis, tick_text: fn(f64) -> String) {
        let mut first_free_x = 0.0;
        for &tick in &axis.ticks {
            let x = axis.at(tick);
            let text = tick_text(tick);
            chart.line("grid", &[[x, self.top], [x, self.bottom()]]);
            let half_width = CHARACTER * text.chars().count() as f64 / 2.0;
            if x - half_width >= first_free_x {
                chart.label("middle faint", [x, self.top - 10.0], &text, 8);
                first_free_x = x + half_width + 4.0;
            }
        }
    }
}
