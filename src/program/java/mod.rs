//! Java players: compiled once, beside the classes that let the course's players run unchanged.

mod classes;
mod compile;
mod jdk;
mod outline;
mod project;

pub use classes::{COURSE_PLAYER, is_course_class};
pub use compile::compile;
pub use jdk::find_home;
pub use project::Project;
