//! From a course site's download to a gradebook, or to a league.
//!
//! The folders follow the instructor's steps, and each uses only those before it:
//!
//! 1. `intake/` reads a download into the list of submissions, which a person can correct.
//! 2. `marking/` copies one submission, runs it in a sandbox, and gives its marks and feedback.
//! 3. `gradebook/` keeps a row for each submission, with the instructor's edits.
//! 4. `export/` writes views of the gradebook: for Canvas, for Gradescope, and feedback files.
//!
//! `grading.rs` takes a class through all four, so start reading there. `league.rs` uses the first
//! two to enter a class in a tournament, and `listing.rs` to show what would be graded.
//! `rubric.rs` and `options.rs` say what is asked for.

mod export;
mod gradebook;
mod grading;
mod intake;
mod league;
mod listing;
mod marking;
mod options;
mod rubric;

pub use export::gradescope;
pub use gradebook::Row;
pub use grading::{Grading, GradingProgress};
pub use league::League;
pub use listing::list_submissions;
pub use marking::{Confinement, NoSandbox, Secrets};
pub use options::{CanvasOptions, GradeOptions};
pub use rubric::Rubric;
