//! The shapes and labels of a chart. An SVG template draws them, and escapes all their text.

use askama::Template;

use crate::text::fitted;

/// The usual width of a chart in pixels, which can be read on a phone without zooming.
pub const WIDTH: f64 = 420.0;
/// The width of a character: all text is in one monospaced font.
pub const CHARACTER: f64 = 7.3;

/// One chart, which is displayed as SVG. Each `class` names CSS classes in the template.
#[derive(Default, Template)]
#[template(path = "chart.svg")]
pub struct Chart {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) width: f64,
    pub(super) height: f64,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
}

struct Shape {
    class: String,
    path: String,
    opacity: f64,
    /// The text of the tooltip.
    tip: String,
}

struct Label {
    class: &'static str,
    x: f64,
    y: f64,
    text: String,
    /// The whole text as a tooltip, if `text` had to be shortened.
    tip: Option<String>,
}

impl Chart {
    /// The y coordinate below the titles, where the drawing begins.
    pub(super) const TOP: f64 = 58.0;

    /// An empty chart under its titles.
    pub(super) fn new(title: &str, subtitle: &str, width: f64, height: f64) -> Self {
        let mut chart = Self {
            title: title.into(),
            subtitle: subtitle.into(),
            width,
            height,
            ..Self::default()
        };
        chart.label("title", [8.0, 18.0], title, 56);
        match &textwrap::wrap(subtitle, 56)[..] {
            [first, second] => {
                chart.label("faint", [8.0, 32.0], first, 56);
                chart.label("faint", [8.0, 44.0], second, 56);
            }
            _ => chart.label("faint", [8.0, 36.0], subtitle, 56),
        }
        chart
    }

    /// A file name for the chart. It has only letters, digits and hyphens, so a player's label
    /// cannot turn it into a path to another folder.
    pub fn slug(&self) -> String {
        let topic = self.title.split(',').next().unwrap_or_default();
        let text = format!("{} {topic}", self.subtitle).to_lowercase();
        let words =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").chars().take(100).collect()
    }

    /// Whether the chart needs horizontal scrolling on a phone.
    pub(super) fn is_wide(&self) -> bool {
        self.width > WIDTH
    }

    /// Adds text that is centred vertically on `y`, and shortened to at most `room` columns.
    pub(super) fn label(
        &mut self,
        class: &'static str,
        [x, y]: [f64; 2],
        whole: &str,
        room: usize,
    ) {
        self.short_label(class, [x, y], fitted(whole, room), whole);
    }

    /// Adds `text`, which may be a short form of `whole`.
    pub(super) fn short_label(
        &mut self,
        class: &'static str,
        [x, y]: [f64; 2],
        text: String,
        whole: &str,
    ) {
        let tip = (text != whole).then(|| whole.into());
        self.labels.push(Label { class, x, y: y + 4.0, text, tip });
    }

    /// Draws straight lines through the points.
    pub(super) fn line(&mut self, class: &str, points: &[[f64; 2]]) {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
        self.shape(format!("line {class}"), format!("M{}", points.join("L")), 1.0, "");
    }

    /// Draws one point of a series. Series differ in shape as well as in colour.
    pub(super) fn marker(&mut self, series: usize, [x, y]: [f64; 2], tip: &str) {
        // A circle, a diamond, a square and two triangles, as SVG paths relative to the point.
        let outlines = [
            "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
            "m0-5 5 5-5 5-5-5",
            "m-3.5-3.5h7v7h-7",
            "m0-5 4.5 8h-9",
            "m0 5 4.5-8h-9",
        ];
        let path = format!("M{x:.1} {y:.1}{}z", outlines[series % outlines.len()]);
        self.shape(format!("solid {}", colour(series)), path, 1.0, tip);
    }

    /// Draws a filled rectangle, given its top left corner and its size.
    pub(super) fn rectangle(
        &mut self,
        class: &str,
        [x, y]: [f64; 2],
        [width, height]: [f64; 2],
        opacity: f64,
        tip: &str,
    ) {
        let path = format!("M{x:.1} {y:.1}h{width}v{height}h-{width}z");
        self.shape(format!("solid {class}"), path, opacity, tip);
    }

    /// Draws each series' marker and name, wrapping onto more lines as needed. Returns the y
    /// coordinate below the legend.
    pub(super) fn legend(&mut self, names: &[impl AsRef<str>], mut y: f64) -> f64 {
        let mut x = 14.0;
        for (series, name) in names.iter().map(AsRef::as_ref).enumerate() {
            let width = 26.0 + CHARACTER * name.len().min(24) as f64;
            if x + width > WIDTH + 16.0 {
                x = 14.0;
                y += 18.0;
            }
            self.marker(series, [x, y], name);
            self.label("", [x + 10.0, y], name, 24);
            x += width;
        }
        y + 18.0
    }

    fn shape(&mut self, class: String, path: String, opacity: f64, tip: &str) {
        self.shapes.push(Shape { class, path, opacity, tip: tip.into() });
    }
}

/// The class of a series' colour.
pub fn colour(series: usize) -> String {
    format!("c{}", series % 4)
}
