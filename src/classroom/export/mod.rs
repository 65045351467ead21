//! Views of the gradebook as the instructor has edited it.

mod canvas;
mod feedback_file;
mod feedback_files;
pub mod gradescope;
mod roster;

pub use canvas::CanvasFile;
pub use feedback_files::FeedbackFiles;
