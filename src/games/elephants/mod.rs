//! Elephants and Rhinos.
//!
//! In these files a *word* is 64 consecutive cells, a *layer* is one of a word's three bitboards
//! (elephants, rhinos or empty cells), and a *seam* is the boundary between two words. [`Herd`]
//! explains herds, gaps, heat and free moves.

mod board;
mod bounds;
mod cells;
mod effects;
mod gaps;
mod greedy;
mod herds;
mod hunter;
mod long_row;
mod luck;
mod move_set;
mod moves;
mod notation;
mod race;
mod rules;
mod scan;
mod shrinking;
mod solver;
#[cfg(feature = "cli")]
mod view;

pub use board::Elephants;
pub use greedy::Greedy;
pub use herds::Herd;
pub use hunter::Hunter;

use super::built_in::BuiltInGame;
use crate::strategies::Roster;

impl BuiltInGame for Elephants {
    fn add_strategies(roster: &mut Roster<Self>) {
        roster.add("greedy", "leaves the most own moves minus the opponent's", || Greedy);
        let summary = "perfect when won, else gambles";
        let hunter = roster.add_family("hunter", "C,P", summary, Hunter::from_parameter);
        hunter.plays_by_default = false;
    }
}
