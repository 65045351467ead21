//! Finds out whether a player is a function of its request, remembers, or has randomness of its own.
//!
//! A run, a fingerprint, `check` and grading all rest on this one examination. `examiner.rs` has
//! the method, so start reading there.

mod connection;
mod examinees;
mod examiner;
mod fingerprinting;
mod transcript;

pub use connection::{Answer, Connection, Question, split_halt};
pub use examinees::{Examinee, Examinees};
pub use examiner::Examination;
pub use transcript::{Difference, Scope};
