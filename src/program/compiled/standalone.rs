//! The root of the crate `gauntlet` for a Rust player in one file. It has the games and the
//! strategies, and builds with `rustc` alone.

// The referee, which uses the rest of these folders, is not here.
#![allow(dead_code, unused_imports)]

#[path = "../../game/mod.rs"]
mod game;
#[path = "../../games/mod.rs"]
mod games;
#[path = "../../strategies/mod.rs"]
pub mod strategies;

pub use game::{Dealing, Density, Dice, Game, IllegalMove, Luck, Side, Solver};
pub use games::BadPosition;
pub use games::elephants::{Elephants, Herd};
pub use games::nim::Nim;
pub use strategies::interface::*;

/// Stands in for `libm`. The last digit of a result may differ between systems.
mod maths {
    pub fn pow(base: f64, power: f64) -> f64 {
        base.powf(power)
    }

    pub fn expm1(power: f64) -> f64 {
        power.exp_m1()
    }
}
