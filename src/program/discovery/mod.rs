//! The one way to find the player in a file, a folder or a zip. `docs/plugins.md` states its rules.

mod candidate;
mod choice;
mod listing;
mod unpacking;

pub use choice::{Choice, Search, project_root};
pub use listing::{entries, files_in, is_generated, name_of, without_copy_number};
pub use unpacking::{Allowance, is_archive, is_zip, names_in};
