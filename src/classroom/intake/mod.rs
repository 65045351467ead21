//! Reads a download into the list of submissions. Nothing here runs or changes a student's files.

mod class;
mod download;
mod folder_shape;
pub mod list;
mod sites;
mod upload;

pub use class::{Class, Submission};
pub use download::{Download, PathMeaning};
pub use folder_shape::holds_player;
pub use upload::{Owner, Upload, UploadKind, plain_id, team_in};

#[cfg(test)]
mod tests;
