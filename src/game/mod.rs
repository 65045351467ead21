//! What a game is: its rules, its sides and its dice, and optionally its solution.
//!
//! This folder, `games/` and `strategies/` use nothing but the standard library and each other.

mod cpu;
mod dice;
mod digits;
mod exhaustive;
mod luck;
mod rules;
mod side;
mod solver;
#[cfg(feature = "cli")]
pub mod view;

pub(crate) use cpu::Cpu;
pub use dice::{Density, Dice};
pub(crate) use digits::{from_letters, read_digits, to_letters, write_digits};
pub use exhaustive::{Unsolvable, catch_unsolvable, pass_on_if_unsolvable};
pub use luck::Luck;
pub(crate) use rules::Size;
pub use rules::{Dealing, Game, IllegalMove};
pub use side::Side;
pub use solver::Solver;
