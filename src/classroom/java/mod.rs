//! Runs the course's Java players and Nim homework unchanged, with the help of our own Java
//! classes.
//!
//! The classes in `course/` stand in for the course's own. Those in `bridge/` speak the protocol on
//! a player's behalf, and those in `homework/` find a Nim homework's player by trying its code.

mod cache;
mod classes;
mod compile;
mod evidence;
mod homework;

pub use classes::{COURSE, COURSE_PLAYER, is_course_class};
pub use compile::{Compiled, compile};
pub use homework::{Binding, Homework, StupidPlayer};
