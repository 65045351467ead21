//! Win rate against size and density.

use super::axis::Axis;
use super::canvas::{CHARACTER, Chart, WIDTH, colour};
use crate::results::Sweep;
use crate::results::stats::Interval;
use crate::text::percent_range;

const PLOT_HEIGHT: f64 = 190.0;
const LEFT: f64 = 46.0;

/// Draws the sizes along the x axis, with a line for each density. If there is only one size, the
/// densities go along the x axis instead.
pub fn draw(sweep: &Sweep, matchup: &str) -> Chart {
    let [sizes, densities] = sweep.texts();
    let by_size = sizes.len() > 1;
    let (x_name, series_name) = if by_size { ("size", "density") } else { ("density", "size") };
    let (columns, series) = if by_size { (sizes, densities) } else { (densities, sizes) };

    let widest = columns.iter().map(|column| column.len()).max().unwrap_or(0) as f64;
    let step = ((WIDTH - LEFT - 8.0) / columns.len() as f64).max(CHARACTER * widest + 6.0);
    let right = (LEFT + step * columns.len() as f64).round();
    // The height is set below, once the height of the legend is known.
    let mut chart =
        Chart::new(&format!("Win rate by {x_name}, with 95% intervals"), matchup, right + 8.0, 0.0);
    let names: Vec<String> = series.iter().map(|name| format!("{series_name} {name}")).collect();
    let top = chart.legend(&names, Chart::TOP - 2.0);
    let bottom = top + PLOT_HEIGHT;
    chart.height = bottom + 44.0;

    let in_percent =
        |(_, interval): (f64, Interval)| 100.0 * interval.start()..=100.0 * interval.end();
    let intervals = sweep.rows.iter().filter_map(|row| row.rate()).map(in_percent);
    let axis = Axis::covering(intervals, 50.0, [bottom, top]);
    for &tick in &axis.ticks {
        chart.line("grid", &[[LEFT, axis.at(tick)], [right, axis.at(tick)]]);
        chart.label("end faint", [LEFT - 6.0, axis.at(tick)], &format!("{tick}%"), 5);
    }
    chart.line("even", &[[LEFT, axis.at(50.0)], [right, axis.at(50.0)]]);
    let x = |column: usize| LEFT + step * (column as f64 + 0.5);
    for (column, name) in columns.iter().enumerate() {
        chart.label("middle", [x(column), bottom + 14.0], name, 20);
    }
    chart.label("middle faint", [f64::midpoint(LEFT, right), bottom + 32.0], x_name, 20);

    // A game without densities has no named series, but still has one line.
    for index in 0..series.len().max(1) {
        let mut points = Vec::new();
        for column in 0..columns.len() {
            let (size, density) = if by_size { (column, index) } else { (index, column) };
            let row = sweep.at(sweep.sizes[size], sweep.densities[density]);
            let Some((rate, interval)) = row.and_then(|row| row.rate()) else { continue };
            let [low, middle, high] = [*interval.start(), rate, *interval.end()]
                .map(|rate| [x(column), axis.at(100.0 * rate)]);
            chart.line(&colour(index), &[low, high]);
            chart.marker(index, middle, &percent_range(&interval));
            points.push(middle);
        }
        if points.len() > 1 {
            chart.line(&colour(index), &points);
        }
    }
    chart
}
