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
//! [`serve`] makes a strategy a program, which any `gauntlet` can play under its time limits.
//!
//! [`Cli`] takes the same strategies and games, and gives your program the whole `gauntlet` command
//! line instead. It needs the default feature `cli`, as do players in zips. Without that feature the
//! crate builds much sooner.

// Without the command line, the engine has parts that nothing calls.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

mod classroom;
mod error;
mod files;
mod game;
mod games;
mod platform;
mod program;
mod referee;
mod results;
pub mod strategies;
mod text;
mod tournament;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod report;

// Unlike the standard library, `libm` gives the same digits on every system.
use libm as maths;

#[cfg(feature = "cli")]
pub use cli::Cli;
pub use error::{Error, ErrorKind};
pub use game::{Dealing, Density, Dice, Game, IllegalMove, Luck, Side, Solver};
pub use games::BadPosition;
pub use games::elephants::{Elephants, Herd};
pub use games::nim::Nim;
#[doc(hidden)]
pub use referee::workloads;
pub use referee::{Divergence, Forfeit, PlayedGame};
pub use results::stats::{Timing, Verdict};
pub use results::{MatchupResult, Results, Setting, Standing, Status};
pub use strategies::interface::{Choice, NoMove, Strategy, serve};
pub use tournament::tune::{Parameter, Tuned};
pub use tournament::{Progress, Registry, Tournament};
