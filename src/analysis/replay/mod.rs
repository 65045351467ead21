//! Replays one game, with the solver's judgement of each move.
//!
//! - `judged_game`: plays the game, and records its moves, its blunders and how it ended.
//! - `page`: turns that record into a web page, using the files in `templates`.

mod judged_game;
mod page;

pub use judged_game::{Blunder, JudgedGame, Outcome, Ply, Programs, Settled, Step};
pub use page::page;
