//! Telling which player is the better: comparisons, ratings, early stopping and tuning.

mod bench;
mod compare;
mod gate;
mod luck;
mod statistics;
mod tune;
