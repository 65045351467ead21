//! Conducts a game, a matchup of seat-swapped pairs, and many matchups in parallel.
//!
//! The referee knows the [`Game`](crate::Game) and [`Strategy`](crate::Strategy) traits, and no
//! concrete game or player. Games are numbered from 0. Pair `n` is games `2n` and `2n + 1`, which
//! share a start; the player is Left in the first and Right in the second.

mod batch;
mod deals;
mod divergence;
mod driver;
mod forfeit;
mod game_loop;
mod interleaved;
mod keys;
mod luck_meter;
mod matchup;
mod paired_matchups;
mod panic_guard;
mod played_game;
mod queue;
mod scheduler;
mod sequential;
mod supervision;
mod transcript;
mod worker;
pub mod workloads;

pub use batch::{Batch, SmallestGames};
pub use deals::{DealFilter, Deals, GAMES_PER_START, first_mover};
pub use divergence::Divergence;
pub use driver::{AnyMatchup, Conditions, Driver};
pub use forfeit::Forfeit;
pub use game_loop::{Ending, Observer, play_game};
pub use matchup::Matchup;
pub use paired_matchups::PairedMatchups;
pub use panic_guard::PanicGuard;
pub use played_game::{GameOutcome, PlayedGame, ReplayedGame};
pub use scheduler::{Scheduler, Task};
pub use supervision::{Pool, TICK, Workers, on_large_stack};
pub use transcript::{GameRecord, LogEncoder};
pub use worker::Instance;

#[cfg(test)]
mod tests;
