//! Elephants and Rhinos.

mod board;
mod bounds;
mod cells;
mod effects;
mod gaps;
mod herds;
mod long_row;
mod move_set;
mod moves;
mod notation;
mod rules;
mod scan;
mod shrinking;
pub(crate) mod solver;

pub use board::Elephants;
pub(crate) use herds::Herd;
