//! Conducts a game, a matchup of seat-swapped pairs, and many matchups in parallel.
//!
//! The referee knows the [`Game`](crate::Game) and [`Strategy`](crate::Strategy) traits, and no
//! concrete game or player. Games are numbered from 0. Pair `n` is games `2n` and `2n + 1`, which
//! share a start; the player is Left in the first and Right in the second.
//!
//! One game:
//! - `game_loop`: the loop that asks for moves and checks them.
//! - `deals`: where starts come from. `keys`: how a seed becomes each pair's dice.
//! - `panic_guard`: turns a strategy's panic into a forfeit.
//! - `forfeit`, `played_game` and `divergence`: the public records of what happened in a game.
//!
//! One matchup:
//! - `driver`: the traits through which the scheduler has pairs played.
//! - `matchup`: a player against an opponent. `comparison`: two such matchups on the same deals.
//! - `sequential`: the driver for strategies in Rust. `interleaved`: the driver for programs.
//! - `batch`: scores consecutive pairs. `transcript`: records their moves for the log.
//! - `luck_meter`: measures the luck in those moves.
//!
//! Many matchups:
//! - `scheduler`: the worker threads. `worker`: the strategies that each thread keeps.
//! - `queue`: hands out pairs, and puts the finished batches back in order.

mod batch;
mod comparison;
mod deals;
mod divergence;
mod driver;
mod forfeit;
mod game_loop;
mod interleaved;
mod keys;
mod luck_meter;
mod matchup;
mod panic_guard;
mod played_game;
mod queue;
mod scheduler;
mod sequential;
mod transcript;
mod worker;

pub use batch::{Batch, SmallestGames};
pub use comparison::PairedMatchups;
pub use deals::{DealKind, Deals, GAMES_PER_START, first_mover};
pub use divergence::Divergence;
pub use driver::{AnyMatchup, Conditions, Driver};
pub use forfeit::Forfeit;
pub use game_loop::{Ending, Observer, play_game};
pub use matchup::Matchup;
pub use panic_guard::PanicGuard;
pub use played_game::PlayedGame;
pub use scheduler::{STACK_BYTES, Scheduler, Task};
pub use transcript::{GameRecord, LogEncoder};
pub use worker::Instance;

#[cfg(test)]
mod tests;
