//! A seeded, parallel tournament referee for Nim and for Elephants and Rhinos.
//!
//! Implement [`Strategy`] for a player of your own, or [`Game`] for a game of your own, and hand it
//! to [`Cli`], which gives your program the whole `gauntlet` command line:
//!
//! ```no_run
//! use gauntlet::{Choice, Cli, Dice, Nim, Side, Strategy};
//!
//! struct Half;
//!
//! impl Strategy<Nim> for Half {
//!     fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
//!         Ok(pile.marbles() / 2)
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Cli::new().strategy("half", "takes half the pile", || Half).run()
//! }
//! ```

#[cfg(not(unix))]
compile_error!("gauntlet needs a Unix system; on Windows, use WSL");

mod check;
mod cli;
mod cpu;
mod dice;
mod failure;
mod files;
mod game;
mod games;
mod grade;
mod numbers;
mod platform;
mod program;
mod referee;
mod report;
mod stats;
mod strategies;
mod strategy;
mod text;

pub use cli::Cli;
pub use dice::{Density, Dice};
pub use failure::NoMove;
pub use game::{Dealing, Game, IllegalMove, Side, Solver};
pub use games::{BadPosition, Elephants, Nim};
pub use strategy::{Choice, Strategy};
