//! The HTML report, which is a single page that needs no network and no script.
//!
//! - `page`: divides the results into the sections of the page.
//! - `answers`: what each section shows, in a sentence.
//! - `commands`: the command lines that reproduce each section.
//! - `charts`: the charts with a row for each player or comparison.
//! - `sweep_chart`: the chart of win rate against size and density.
//! - `time_chart`: the chart of strength against time.
//! - `trace_chart`: the win rate of a search's candidates along a parameter.
//! - `canvas`: the lines, markers and labels from which every chart is drawn.
//! - `axis`: chooses tick marks, and maps values to pixels.

mod answers;
mod axis;
mod canvas;
mod charts;
mod commands;
mod page;
mod sweep_chart;
mod time_chart;
mod trace_chart;

pub use answers::of_search as search_in_words;
pub use page::Report;
