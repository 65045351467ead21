//! The typed model of a result: its CSV, its log, merging, standings and caveats.

mod align;
pub mod caveats;
mod collection;
pub mod comparison;
pub mod log;
mod matchup;
pub mod merge;
mod player_id;
pub mod reader;
pub mod resume;
mod setting;
pub mod standings;
mod sweep;
pub mod writer;

pub use align::in_play_order;
pub use collection::Results;
pub use matchup::{Baseline, MatchupResult, Status, games};
pub use player_id::PlayerId;
pub use reader::ResultsFile;
pub use setting::{Deal, Setting};
pub use standings::Standing;
pub use sweep::Sweep;
