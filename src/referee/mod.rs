//! Conducts a game, a matchup of seat-swapped pairs, and many matchups in parallel.
//!
//! It knows the [`Game`](crate::Game) and [`Strategy`](crate::Strategy) traits, and no concrete
//! game or player.

mod batch;
mod bout;
mod deals;
mod keys;
mod matchup;
mod parallel;
mod queue;
mod score;
mod seat;
mod transcript;

pub use bout::{Ending, Watcher, play_game};
pub use deals::{DealKind, Deals, first_mover};
pub use matchup::{Matchup, Playable};
pub use parallel::{Fixture, Gauntlet, Step};
pub use score::{MAX_TIMEOUTS, Score};
pub use seat::Seat;
pub use transcript::{GameRecord, Scribe};
