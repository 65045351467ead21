//! Conducts a game, a matchup of seat-swapped pairs, and many matchups in parallel.
//!
//! It knows the [`Game`](crate::Game) and [`Strategy`](crate::Strategy) traits, and no concrete
//! game or player.

mod batch;
mod comparison;
mod deals;
mod divergence;
mod driver;
mod game_loop;
mod interleaved;
mod keys;
mod matchup;
mod panic_guard;
mod queue;
mod scheduler;
mod sequential;
mod transcript;
mod worker;

pub use batch::{Batch, Forfeit, SmallestGames};
pub use comparison::Comparison;
pub use deals::{DealKind, Deals, GAMES_PER_START, first_mover};
pub use divergence::Divergence;
pub use driver::{AnyMatchup, Conditions, Driver};
pub use game_loop::{Ending, Observer, play_game};
pub use matchup::Matchup;
pub use panic_guard::PanicGuard;
pub use scheduler::{Scheduler, Task};
pub use transcript::{GameRecord, LogEncoder};
