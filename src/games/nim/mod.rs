//! Nim with one pile.
//!
//! - `pile`: the position, the rules and the solution.
//! - `smart`: the classic computer opponent.
//! - `exact`: the exact win rates of a player whose move depends on the pile alone.
//! - `view`: how a pile is drawn and explained to a person.

#[cfg(feature = "cli")]
mod exact;
mod pile;
mod smart;
#[cfg(feature = "cli")]
mod view;

#[cfg(feature = "cli")]
pub use exact::ExactRates;
pub use pile::Nim;
pub use smart::Smart;

use super::built_in::BuiltInGame;
use crate::roster::Roster;

impl BuiltInGame for Nim {
    #[cfg(feature = "cli")]
    const VIEW: &'static dyn crate::view::View<Self> = &view::PileView;

    fn add_strategies(roster: &mut Roster<Self>) {
        roster.add("smart", "leaves 2^k - 1 marbles when it can, else plays at random", || Smart);
    }
}
