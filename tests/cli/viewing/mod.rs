//! Looking at games and results: playing by hand, solving, replaying and the report.

mod play;
mod replay;
mod report;
mod solve;
mod watching;
