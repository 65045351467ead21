//! Turns one submission into its marks and feedback.

mod every_pile;
pub mod feedback;
mod grader;
mod helpers;
mod homework;
mod legal_play;
mod marks;
mod merging;
mod preparer;
mod rivals;
mod staging;
mod win_rate;

pub use grader::Grader;
pub use marks::{Mark, Marks, WIN_RATE, in_one_line};
pub use preparer::{Confinement, NoSandbox, Preparer, Secrets};
pub use staging::{Staged, contents_digest, stage_all};
pub use win_rate::GradedGames;
