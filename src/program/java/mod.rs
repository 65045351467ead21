//! Reads Java sources, and runs a JDK's tools.

pub mod javac;
pub mod jdk;
mod outline;
mod project;

pub use jdk::{find_home, jar_command};
pub use outline::Outline;
pub use project::Project;
