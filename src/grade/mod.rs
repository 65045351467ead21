//! From a class's submissions to a gradebook.

mod archive;
pub mod feedback;
pub mod gradebook;
mod grader;
mod helpers;
mod layout;
mod legal_play;
mod listing;
mod marks;
mod rubric;
mod staging;
mod submissions;
mod teams;
mod win_rate;

pub use grader::{Grader, Outcome};
pub use marks::Marks;
pub use rubric::Rubric;
pub use submissions::{Class, Submission};
pub use win_rate::Arena;
