//! Strength against time.

use std::time::Duration;

use console::measure_text_width;

use super::axis::{Axis, power_as_time};
use super::canvas::{CHARACTER, Chart, WIDTH, colour};
use crate::results::Standing;
use crate::results::standings::rating_in_words;
use crate::text::{ShortNames, time_in_words};

const PLOT_HEIGHT: f64 = 240.0;
const LEFT: f64 = 50.0;
const RIGHT: f64 = WIDTH - 24.0;
const MAX_LABEL: usize = 16;
const LINE_HEIGHT: f64 = 13.0;
const MARKER_RADIUS: f64 = 4.0;

/// Each player's rating against its mean time a move, on a log scale. Returns `None` unless at least
/// two players have both.
pub fn draw(standings: &[Standing], setting: &str) -> Option<Chart> {
    let with_figures = |standing: &Standing| Some((standing.rating?, standing.timing()?.mean));
    let players: Vec<_> =
        standings.iter().filter_map(|one| Some((one.player(), with_figures(one)?))).collect();
    if players.len() < 2 {
        return None;
    }
    let (top, bottom) = (Chart::TOP, Chart::TOP + PLOT_HEIGHT);
    let mut chart = Chart::new(
        "Strength against time, in Elo with 95% intervals",
        setting,
        WIDTH,
        bottom + 52.0 + LINE_HEIGHT * players.len().div_ceil(2) as f64,
    );

    let ratings = Axis::covering(
        players.iter().map(|(_, (rating, _))| rating.interval()),
        0.0,
        [bottom, top],
    );
    for &tick in &ratings.ticks {
        chart.line("grid", &[[LEFT, ratings.at(tick)], [RIGHT, ratings.at(tick)]]);
        chart.label("end faint", [LEFT - 6.0, ratings.at(tick)], &tick.to_string(), 6);
    }
    let power = |time: Duration| libm::log10(time.as_nanos().max(1) as f64);
    let times = Axis::of_powers(players.iter().map(|(_, (_, time))| power(*time)), [LEFT, RIGHT]);
    for &tick in &times.ticks {
        chart.line("grid", &[[times.at(tick), top], [times.at(tick), bottom]]);
        chart.label("middle faint", [times.at(tick), bottom + 14.0], &power_as_time(tick), 7);
    }
    chart.label(
        "middle faint",
        [f64::midpoint(LEFT, RIGHT), bottom + 32.0],
        "mean time a move, on a log scale",
        40,
    );

    let mut bars = Vec::new();
    for (name, (rating, time)) in &players {
        let (x, y) = (times.at(power(*time)), ratings.at(rating.elo));
        let [bottom, top] =
            [rating.interval().start(), rating.interval().end()].map(|&end| ratings.at(end));
        chart.line(&colour(0), &[[x, bottom], [x, top]]);
        let tip = format!("{name}: {}, {}", rating_in_words(*rating), time_in_words(*time));
        chart.marker(0, [x, y], &tip);
        bars.push(Area {
            centre: [x, y],
            size: [2.0 * MARKER_RADIUS, (bottom - top).max(2.0 * MARKER_RADIUS)],
        });
    }

    let mut taken = bars.clone();
    let names = ShortNames::new(players.iter().map(|(name, _)| *name), MAX_LABEL);
    for (index, ((name, (_, time)), bar)) in players.iter().zip(bars).enumerate() {
        let short = names.of(name);
        let label = place_label(bar, CHARACTER * measure_text_width(&short) as f64, &taken);
        chart.short_label("middle", label.centre, short.clone(), name);
        taken.push(label);

        // The times are listed under the plot, in two columns.
        let x = 16.0 + (index % 2) as f64 * WIDTH / 2.0;
        let y = bottom + 52.0 + (index / 2) as f64 * LINE_HEIGHT;
        chart.short_label("faint", [x, y], short, name);
        chart.label("end", [x + WIDTH / 2.0 - 32.0, y], &time_in_words(*time), 8);
    }
    Some(chart)
}

/// The rectangle that an error bar or a label covers.
#[derive(Clone, Copy)]
struct Area {
    centre: [f64; 2],
    size: [f64; 2],
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            let distance = (self.centre[axis] - other.centre[axis]).abs();
            distance < f64::midpoint(self.size[axis], other.size[axis])
        })
    }
}

/// The first free place for the label of an error bar: to its right, to its left, or under it.
fn place_label(bar: Area, width: f64, taken: &[Area]) -> Area {
    let [x, y] = bar.centre;
    let at = |centre| Area { centre, size: [width, LINE_HEIGHT] };
    let is_free = |label: &Area| !taken.iter().any(|other| other.overlaps(label));
    let within_chart = width / 2.0..=WIDTH - width / 2.0;

    let offset = 2.0 * MARKER_RADIUS + width / 2.0;
    for beside in [x + offset, x - offset] {
        if within_chart.contains(&beside) && is_free(&at([beside, y])) {
            return at([beside, y]);
        }
    }
    let x = x.clamp(*within_chart.start(), *within_chart.end());
    let mut label = at([x, y]);
    while !is_free(&label) {
        label.centre[1] += LINE_HEIGHT / 4.0;
    }
    label
}
