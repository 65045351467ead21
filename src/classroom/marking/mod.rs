//! Turns one submission into its marks and feedback.
//!
//! - `staging.rs` makes a private copy of a submission, and finds its player.
//! - `merging.rs` lays a student's several uploads over each other.
//! - `preparer.rs` compiles the player, and sets up its sandbox.
//! - `grader.rs` runs the rubric's three parts: `helpers.rs`, `legal_play.rs` and `win_rate.rs`.
//! - `homework.rs` marks a Nim homework's stupid player, and whether all of it compiles.
//! - `marks.rs` holds the result, and `feedback.rs` puts it into words for the team.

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
