//! Builds players in Rust, C and C++, and keeps the builds in the user's cache.

mod build;
pub mod c;
pub mod cargo;
mod library;
pub mod rust;

pub use build::{Build, Built, Compiler};
