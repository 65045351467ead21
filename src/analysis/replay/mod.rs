//! Replays one game, with the solver's judgement of each move.

mod judged_game;
mod page;

pub use judged_game::{Blunder, JudgedGame, Ply, Programs, Settled, Step};
pub use page::page;
