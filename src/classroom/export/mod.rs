//! Views of the gradebook as the instructor has edited it.
//!
//! - `canvas.rs` writes the totals for Canvas's importer, and `roster.rs` reads Canvas's export.
//! - `feedback_files.rs` keeps a folder with a text for each row, and `feedback_file.rs` is one text.
//! - `gradescope.rs` writes Gradescope's results, and the scripts in `autograder/`.

mod canvas;
mod feedback_file;
mod feedback_files;
pub mod gradescope;
mod roster;

pub use canvas::CanvasFile;
pub use feedback_files::FeedbackFiles;
