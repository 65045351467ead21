//! The results of a run, and the files that hold them.

mod align;
pub mod benchmark;
pub mod caveats;
mod collection;
pub mod comparison;
mod fingerprint;
pub mod log;
pub mod long_seeds;
mod matchup_result;
pub mod merge;
mod nature;
mod player_id;
pub mod reader;
pub mod released;
pub mod requirement;
pub mod resume;
mod setting;
pub mod standings;
pub mod stats;
mod sweep;
pub mod timings;
pub mod writer;

pub use align::in_play_order;
pub use collection::Results;
pub use fingerprint::Fingerprint;
pub use matchup_result::{Baseline, MatchupResult, Status, adjudication_mark, games};
pub use nature::Nature;
pub use player_id::PlayerId;
pub use reader::ResultsFile;
pub use setting::{DealOrigin, Setting};
pub use standings::Standing;
pub use sweep::Sweep;

#[cfg(test)]
mod tests;
