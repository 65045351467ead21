//! The score of a search's candidates along one parameter.

use indexmap::IndexSet;

use super::axis::Axis;
use super::canvas::{CHARACTER, Chart, WIDTH, colour};
use crate::text::{ShortNames, group_by, percent};
use crate::tournament::tune::{Candidate, Trace};

const PLOT_HEIGHT: f64 = 190.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 28.0;

/// Draws a point for each candidate that could play, at its value of the parameter `index`, and a line
/// at the pick's value.
pub fn draw(trace: &Trace, index: usize) -> Chart {
    let name = &trace.names[index];
    let (top, bottom) = (Chart::TOP + 12.0, Chart::TOP + PLOT_HEIGHT);
    let has_scores = trace.has_scores();
    let measure = if has_scores { "Score" } else { "Win rate" };
    let title = format!("{measure} along {name}, a point for each candidate");
    let mut chart = Chart::new(&title, &trace.title, WIDTH, bottom + 44.0);
    // A candidate has the same score in its row for each opponent.
    let rows = group_by(&trace.candidates, |one| (one.round, &one.player));
    let height = |one: &Candidate| if has_scores { one.score } else { one.win_rate() };
    let points: Vec<_> = rows.iter().filter_map(|rows| Some((rows[0], height(rows[0])?))).collect();
    let Some(&(_, first_rate)) = points.first() else { return chart };

    let percentages = points.iter().map(|(_, rate)| 100.0 * rate..=100.0 * rate);
    let rates = Axis::covering(percentages, 100.0 * first_rate, [bottom, top]);
    for &tick in &rates.ticks {
        chart.line("grid", &[[LEFT, rates.at(tick)], [RIGHT, rates.at(tick)]]);
        chart.label("end faint", [LEFT - 6.0, rates.at(tick)], &format!("{tick}%"), 6);
    }

    let pick =
        trace.conclusion.as_ref().and_then(|it| Some((it.arguments.get(index)?, it.is_gain)));
    let mut arguments: Vec<&str> = points.iter().map(|(one, _)| &*one.arguments[index]).collect();
    arguments.extend(pick.map(|(argument, _)| argument.as_str()));
    let Scale { xs, ticks, remark } = Scale::of(&arguments);
    let tick_names = ShortNames::new(ticks.iter().map(|(_, text)| &**text), 8);
    for (x, text) in ticks {
        chart.line("grid", &[[x, top], [x, bottom]]);
        chart.short_label("middle faint", [x, bottom + 14.0], tick_names.of(&text), &text);
    }
    chart.label(
        "middle faint",
        [f64::midpoint(LEFT, RIGHT), bottom + 32.0],
        &format!("{name}{remark}"),
        44,
    );
    if let (Some((argument, is_gain)), Some(&x)) = (pick, xs.last()) {
        let text = format!("pick {argument}{}", if is_gain { "" } else { ", no gain shown" });
        let half_width = CHARACTER * text.chars().count().min(40) as f64 / 2.0;
        chart.line(&colour(1), &[[x, top], [x, bottom]]);
        chart.label("middle c1", [x.clamp(half_width, WIDTH - half_width), top - 10.0], &text, 40);
    }
    for (x, (candidate, rate)) in xs.into_iter().zip(points) {
        let tip = format!("{}: {}", candidate.arguments.join(", "), percent(rate, 2));
        chart.marker(0, [x, rates.at(100.0 * rate)], &tip);
    }
    chart
}

/// Where some arguments lie along the horizontal axis.
struct Scale {
    xs: Vec<f64>,
    ticks: Vec<(f64, String)>,
    /// What follows the axis's name.
    remark: &'static str,
}

impl Scale {
    fn of(arguments: &[&str]) -> Self {
        let number =
            |text: &&str| text.replace(',', ".").parse().ok().filter(|n: &f64| n.abs() <= 1e12);
        let Some(values) = arguments.iter().map(number).collect::<Option<Vec<f64>>>() else {
            return Self::of_words(arguments);
        };
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let is_log = low > 0.0 && high > 1_000.0 * low;

        let positions = values.iter().map(|&value| if is_log { libm::log10(value) } else { value });
        let axis = if is_log {
            Axis::of_powers(positions.clone(), [LEFT, RIGHT])
        } else {
            Axis::covering([low..=high].into_iter(), low, [LEFT, RIGHT])
        };
        let text = |tick: f64| if is_log { format!("1e{tick}") } else { tick.to_string() };
        Self {
            xs: positions.map(|position| axis.at(position)).collect(),
            ticks: axis.ticks.iter().map(|&tick| (axis.at(tick), text(tick))).collect(),
            remark: if is_log { ", on a log scale" } else { "" },
        }
    }

    fn of_words(arguments: &[&str]) -> Self {
        let mut words: IndexSet<&str> = arguments.iter().copied().collect();
        words.sort();
        let x = |word: &str| {
            let index = words.get_index_of(word).unwrap_or_default();
            LEFT + (RIGHT - LEFT) * (index as f64 + 0.5) / words.len() as f64
        };
        Self {
            xs: arguments.iter().map(|word| x(word)).collect(),
            ticks: words.iter().map(|&word| (x(word), word.into())).collect(),
            remark: "",
        }
    }
}
