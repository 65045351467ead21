//! Times players, or a game's own workloads, on the same positions.

mod measurement;
mod rounds;
mod subject;
mod suite;

pub use measurement::{Measurement, measure};
pub use subject::Subject;
