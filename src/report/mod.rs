//! Results drawn as tables and pages.

pub mod html;
pub mod selection;
pub mod tables;
