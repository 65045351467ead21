//! Presents results as tables and as a web page.

pub mod html;
pub mod selection;
pub mod tables;
