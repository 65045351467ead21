//! Looks into one player: its faults and blunders, and its single games.

pub mod bench;
pub mod check;
pub mod replay;
