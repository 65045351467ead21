//! Reads a download into the list of submissions. Nothing here runs or changes a student's files.
//!
//! - `sites.rs` is the table of course sites, and reads their names for uploads.
//! - `upload.rs` is one row of the list: a file or folder, and whose it is.
//! - `download.rs` finds the uploads in a folder or an archive.
//! - `layout.rs` tells a class from one project.
//! - `list.rs` writes the list, and reads a person's corrections back.
//! - `class.rs` gathers the uploads into submissions.

mod class;
mod download;
mod layout;
pub mod list;
mod sites;
mod upload;

pub use class::{Class, Submission};
pub use download::{Download, Reading};
pub use layout::holds_player;
pub use upload::{Kind, Owner, Upload, plain_id, team_in};

#[cfg(test)]
mod tests;
