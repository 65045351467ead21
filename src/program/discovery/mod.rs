//! Finds the player in a file, a folder or an archive, by the rules in `docs/plugins.md`.
//!
//! - `listing.rs` lists folders, leaving out hidden files and the clutter that tools add.
//! - `candidate.rs` examines one file for signs that it is the player.
//! - `search.rs` ranks the candidates and picks the most likely.
//! - `archive.rs` reads zips and tar archives.
//! - `unpacking.rs` copies a folder or unpacks an archive, within size limits.

mod archive;
mod candidate;
mod listing;
mod search;
mod unpacking;

pub use archive::{archive_stem, is_archive, is_jar, is_runnable_jar};
pub use candidate::{USES_JUNIT, passed_over};
pub use listing::{entries, files_in, is_generated, is_leftover, name_of, without_copy_number};
pub use search::{FoundPlayer, PlayerSearch, project_root};
pub use unpacking::{Allowance, names_in, stays_inside};

#[cfg(test)]
mod tests;
