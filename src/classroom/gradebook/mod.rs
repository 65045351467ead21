//! The gradebook: a row for each submission, which the instructor may edit at any time.
//!
//! - `row.rs` turns marks into cells, and cells into a typed row that knows whether it was edited.
//! - `book.rs` matches rows to submissions, and puts new rows among the instructor's own.
//! - `file.rs` saves the book, resumes an interrupted one, and keeps a copy before an edit is lost.
//! - `released.rs` knows what older releases wrote.

mod book;
mod file;
mod regrading;
mod released;
mod row;

pub use book::Gradebook;
pub use file::GradebookFile;
pub use released::{had_digest, was_corrected};
pub use row::{Cells, Digest, Row, Total, cells};
