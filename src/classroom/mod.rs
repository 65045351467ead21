//! The course's part of gauntlet: grading, and in `java/` the code that runs Java homework.
//!
//! The other folders follow the instructor's steps, and each uses only those before it:
//!
//! 1. `intake/` reads a download into the list of submissions, which a person can correct.
//! 2. `marking/` copies one submission, runs it in a sandbox, and gives its marks and feedback.
//! 3. `gradebook/` keeps a row for each submission, with the instructor's edits.
//! 4. `export/` writes views of the gradebook: for Canvas, for Gradescope, and feedback files.
//!
//! `grading.rs` takes a class through all four, so start reading there. `league.rs` uses the first
//! two to enter a class in a tournament, and `listing.rs` to show what would be graded.

pub mod java;

#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod gradebook;
#[cfg(feature = "cli")]
mod grading;
#[cfg(feature = "cli")]
mod intake;
#[cfg(feature = "cli")]
mod league;
#[cfg(feature = "cli")]
mod listing;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "cli")]
mod options;
#[cfg(feature = "cli")]
mod rubric;

#[cfg(feature = "cli")]
pub use export::gradescope;
#[cfg(feature = "cli")]
pub use gradebook::GradeRow;
#[cfg(feature = "cli")]
pub use grading::{Grading, GradingProgress};
#[cfg(feature = "cli")]
pub use league::League;
#[cfg(feature = "cli")]
pub use listing::list_submissions;
#[cfg(feature = "cli")]
pub use marking::{Confinement, NoSandbox, Secrets};
#[cfg(feature = "cli")]
pub use options::{CanvasOptions, GradeOptions};
#[cfg(feature = "cli")]
pub use rubric::Rubric;
