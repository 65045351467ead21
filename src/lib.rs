//! A seeded, parallel tournament referee for Nim and for Elephants and Rhinos.
//!
//! Implement [`Strategy`] for a player of your own, or [`Game`] for a game of your own, and add it
//! to a [`Registry`]. A [`Tournament`] plays it against the built-in [`strategies`], and against
//! programs in any language, and gives [`Results`]:
//!
//! ```
//! use gauntlet::{Choice, Dice, Nim, Registry, Side, Strategy, Tournament};
//!
//! struct Half;
//!
//! impl Strategy<Nim> for Half {
//!     fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
//!         Ok(pile.marbles() / 2)
//!     }
//! }
//!
//! let registry = Registry::new().strategy("half", "takes half the pile", || Half);
//! let results = Tournament::new(&registry, "nim")?.players(["half", "smart"]).games(1_000).run()?;
//! for matchup in &results {
//!     println!("{} {:?}", matchup.player(), matchup.interval());
//! }
//! assert_eq!(results.standings()[0].player(), "smart");
//! # Ok::<(), gauntlet::Error>(())
//! ```
//!
//! A tournament prints nothing, handles no signal, and ends only the processes that it started. A
//! strategy's panic forfeits a game in silence; to that end the panic hook is wrapped, and every
//! other panic reaches your hook as before.
//!
//! [`Cli`] takes the same strategies and games, and gives your program the whole `gauntlet` command
//! line instead. It needs the default feature `cli`, as do players in zips. Without that feature the
//! crate builds much sooner.

// Without the command line, the engine has parts that nothing calls.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

mod cancel;
mod cpu;
mod dice;
mod error;
mod failure;
mod files;
mod game;
mod games;
mod grouping;
mod numbers;
mod platform;
mod program;
mod referee;
mod registration;
mod results;
mod roster;
mod run;
mod solver;
mod stats;
pub mod strategies;
mod strategy;
mod text;
mod tune;

#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod layout;
#[cfg(feature = "cli")]
mod replay;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod view;

#[cfg(feature = "cli")]
pub use app::Cli;
pub use dice::{Density, Dice};
pub use error::{Error, ErrorKind};
pub use failure::NoMove;
pub use game::{Dealing, Game, IllegalMove, Luck, Side, Solver};
pub use games::BadPosition;
pub use games::elephants::{Elephants, Herd};
pub use games::nim::Nim;
pub use referee::{Divergence, Forfeit, PlayedGame};
pub use results::{MatchupResult, Results, Setting, Standing, Status};
pub use run::{Progress, Registry, Tournament};
pub use stats::{Timing, Verdict};
pub use strategy::{Choice, Strategy};
pub use tune::{Parameter, Tuned};
