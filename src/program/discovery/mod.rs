//! Finds the player in a file, a folder or an archive, by the rules in `docs/plugins.md`.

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
