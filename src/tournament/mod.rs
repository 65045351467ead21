//! A run, from the names of a game and its players to results.
//!
//! What is asked for:
//! - `tournament`: the library's builder for a run. `options`: the settings that it collects.
//! - `registry`: the games and their strategies by name.
//! - `deals`: turns the deal options into deals. `shard`: one machine's share of a run.
//!
//! The players:
//! - `finder`: turns a word as typed into a `player`. `lineup`: finds all the players of a run.
//! - `timed`: puts a clock on a player's moves.
//! - `examination`: finds out what a player's moves depend on, and takes its fingerprint.
//!
//! The plan:
//! - `plan`: lists the matchups. `entry`: one matchup or comparison in that list.
//! - `earlier`: fills in the games of an earlier run that is being resumed.
//!
//! Playing it:
//! - `playing`: takes the scheduler's batches in order, and logs and scores them.
//! - `incidents`: counts faults, and withdraws broken players.
//! - `sample`: plays a few adjudicated games to their end, to find hidden faults.
//! - `outputs`: the results file, its checkpoints, the log and the standings.

mod deals;
mod earlier;
mod entry;
pub mod examination;
mod finder;
mod incidents;
mod lineup;
mod options;
mod outputs;
mod plan;
mod player;
mod playing;
mod registry;
mod sample;
mod shard;
mod timed;
mod tournament;

pub use deals::{DealOptions, Dealt};
pub use earlier::Earlier;
pub use entry::{Entry, Row};
pub use finder::Finder;
pub use incidents::{Incidents, MAX_TIMEOUTS, Withdrawal};
pub use options::{Format, RunOptions, cores};
pub use outputs::{OutputPaths, ReservedOutputs, RunOutputs, replace_unless_edited};
pub use plan::{Plan, examine_alone};
pub use player::{Player, PlayerInfo};
pub use playing::{Progress, Run};
pub use registry::Registry;
pub use shard::Shard;
pub use tournament::Tournament;

#[cfg(test)]
mod tests;
