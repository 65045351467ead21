//! Nim with one pile.

#[cfg(feature = "cli")]
mod exact;
mod pile;
mod smart;
#[cfg(feature = "cli")]
mod view;

pub use pile::Nim;
pub use smart::Smart;

use super::built_in::BuiltInGame;
use crate::strategies::Roster;

impl BuiltInGame for Nim {
    fn add_strategies(roster: &mut Roster<Self>) {
        roster.add("smart", "leaves 2^k - 1 marbles when it can, else plays at random", || Smart);
    }
}
