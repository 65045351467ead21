//! The gradebook: a row for each submission, which the instructor may edit at any time.

mod book;
mod file;
mod regrading;
mod released;
mod row;

pub use book::Gradebook;
pub use file::GradebookFile;
pub use released::{had_digest, version_1_terms, was_corrected};
pub use row::{Cells, Digest, GradeRow, Total, cells};
