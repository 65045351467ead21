//! A run, from the names of a game and its players to results.

mod builder;
mod deal_options;
mod entry;
pub mod examination;
mod finder;
mod incidents;
mod lineup;
mod options;
mod outputs;
mod plan;
mod player;
mod procedure;
mod registration;
mod registry;
mod resuming;
mod run;
mod sample;
mod shard;
mod timed;
pub mod tune;

pub use builder::Tournament;
pub use deal_options::{DealOptions, DealtSetting, read_density};
pub use entry::{Entry, MatchupRow};
pub use finder::Finder;
pub use incidents::{Incidents, MAX_TIMEOUTS, Withdrawal};
pub use options::{Format, RunOptions, cores};
pub use outputs::{OutputPaths, RunOutputs, replace_unless_edited};
pub use plan::{Plan, examine_alone};
pub use player::{Player, PlayerInfo};
pub use procedure::Procedure;
pub use registry::Registry;
pub use resuming::Reuse;
pub use run::{Progress, Run, Watcher};
pub use shard::Shard;

#[cfg(test)]
mod tests;
