//! The report: one page that needs no network and no script.

mod axis;
mod canvas;
mod charts;
mod commands;
mod page;
mod sweep_chart;

pub use page::Report;
