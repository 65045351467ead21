//! A run, from names to results: the registry, then plan, schedule and checkpoint.

mod deals;
mod earlier;
mod finder;
mod incidents;
mod lineup;
mod options;
mod outputs;
mod plan;
mod player;
mod playing;
mod registry;
mod shard;
mod tournament;

pub use deals::{DealOptions, Dealt};
pub use finder::Finder;
pub use incidents::{Incidents, MAX_TIMEOUTS};
pub use options::{Format, Options, cores};
pub use outputs::{OutputPaths, Outputs};
pub use plan::Plan;
pub use player::{Player, PlayerInfo};
pub use playing::{Progress, Run};
pub use registry::Registry;
pub use shard::Shard;
pub use tournament::Tournament;
