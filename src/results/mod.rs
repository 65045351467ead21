//! The results of a run, and the files that hold them.
//!
//! - `matchup`: the result of one matchup, which is one row of a results file.
//! - `collection`: the results of a whole run, as the library returns them.
//! - `setting`: the game, the deal options and the seed of a matchup.
//! - `player_id`: how a player is identified in results.
//! - `fingerprint`: a hash of a program's replies, which shows when the program has changed.
//! - `nature`: whether a player remembers, or has randomness of its own.
//! - `writer` and `reader`: write and read the results file.
//! - `log`: the lines of `--log`, one for each game.
//! - `timings`: the file of `--timings`.
//! - `long_seeds`: detects seeds that a spreadsheet would round.
//! - `align`: matches the rows of one file with the rows of another.
//! - `merge`: joins the shards of a run.
//! - `resume`: adds the saved games of an earlier run to a new run.
//! - `standings`: ranks the players of one setting.
//! - `sweep`: arranges the results of one matchup by size and density.
//! - `comparison`: decides which of two compared players is better, and says so in words.
//! - `requirement`: whether a comparison passes the gate of `--require`.
//! - `caveats`: warnings about results that could mislead.

mod align;
pub mod caveats;
mod collection;
pub mod comparison;
mod fingerprint;
pub mod log;
pub mod long_seeds;
mod matchup;
pub mod merge;
mod nature;
mod player_id;
pub mod reader;
pub mod requirement;
pub mod resume;
mod setting;
pub mod standings;
mod sweep;
pub mod timings;
pub mod writer;

pub use align::{assume_move_time, in_play_order};
pub use collection::Results;
pub use fingerprint::Fingerprint;
pub use matchup::{Baseline, MatchupResult, Status, adjudication_mark, games};
pub use nature::Nature;
pub use player_id::PlayerId;
pub use reader::ResultsFile;
pub use setting::{Deal, Setting};
pub use standings::Standing;
pub use sweep::Sweep;

#[cfg(test)]
mod tests;
