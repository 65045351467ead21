//! One file a command: parse, call, print.

mod arguments;
mod check;
mod compare;
mod completions;
mod grade;
mod list;
mod merge;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod template;
mod tournament;
mod tune;

pub use arguments::{Arguments, Games};
