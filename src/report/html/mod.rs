//! The HTML report, which is a single page that needs no network and no script.

mod answers;
mod axis;
mod canvas;
mod charts;
mod commands;
mod page;
mod section;
mod sweep_chart;
mod time_chart;
mod trace_chart;

pub use answers::of_search as search_in_words;
pub use page::Report;
