//! Java players. Each is compiled once. A course's player and a Nim homework run unchanged, through
//! classes of ours.
//!
//! - `outline.rs` tokenises a source, to learn what it declares and uses.
//! - `project.rs` gathers a player's file and the sources that it needs.
//! - `compile.rs` compiles a project and builds the command that runs it.
//! - `homework.rs` finds the player in a Nim homework, by trying its code.
//! - `cache.rs` compiles our own classes once for each JDK, and keeps them.
//! - `javac.rs` runs the compiler.
//! - `jdk.rs` finds the installed JDK, and runs its tools.
//! - `classes.rs` embeds the Java sources. Those in `course/` stand in for the course's classes,
//!   those in `bridge/` speak the protocol on a player's behalf, and those in `nim/` do the trying.

mod cache;
mod classes;
mod compile;
mod evidence;
mod homework;
mod javac;
mod jdk;
mod outline;
mod project;

pub use classes::{COURSE, COURSE_PLAYER, is_course_class};
pub use compile::{Compiled, compile};
pub use homework::{Binding, Homework, StupidPlayer};
pub use jdk::{DOES_NOT_COMPILE, find_home, jar_command};
pub use outline::Outline;
pub use project::Project;
