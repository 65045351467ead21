//! All that a program needs to know of the course. No other file outside `classroom/` and `cli/`
//! names that folder.

pub use crate::classroom::java::{
    Binding, COURSE_PLAYER, Compiled, Homework, compile, is_course_class,
};
