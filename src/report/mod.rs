//! Presents results as tables and as a web page.
//!
//! - `selection`: chooses which rows to show when several results files overlap.
//! - `tables`: the plain-text tables for the terminal.
//! - `html`: the web page and its charts.

pub mod html;
pub mod selection;
pub mod tables;
