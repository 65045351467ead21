//! From a class's submissions to a gradebook.

mod edits;
mod feedback;
mod feedback_files;
pub mod gradebook;
mod gradebook_file;
mod grader;
mod grading;
mod helpers;
mod layout;
mod legal_play;
mod marks;
mod options;
mod outputs;
mod rubric;
mod staging;
mod submissions;
mod teams;
mod win_rate;

use grader::{Grader, Outcome};
pub use grading::{Grading, Progress};
use marks::Marks;
pub use options::Options;
pub use rubric::Rubric;
use submissions::{Class, Submission};
use win_rate::GradedGames;
