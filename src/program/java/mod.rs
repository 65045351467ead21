//! Java players: compiled once, beside the classes that let the course's players run unchanged.

mod classes;
mod compile;
mod jdk;
mod outline;
mod project;

pub use classes::{COURSE, COURSE_PLAYER, is_course_class};
pub use compile::{Bridge, compile};
pub use jdk::find_home;
pub use outline::Outline;
pub use project::Project;
