//! Elephants and Rhinos.
//!
//! The game:
//! - `board`: the position, and what a strategy can ask of it.
//! - `rules`: its `Game` implementation. `notation` reads and writes boards, and `shrinking` makes
//!   small ones for `check`.
//! - `herds` cuts a board into its independent parts, and `solver` finds the winner from them.
//! - `luck` estimates the chance to beat `random`, for comparisons.
//! - `greedy` and `hunter`: its own strategies. `view`: how a board is shown to a person.
//!
//! What makes it fast:
//! - `cells`: 64 cells as bitboards, which is a whole short board. `moves` iterates over their moves.
//! - `long_row`: a longer board, which keeps each side's moves in a `move_set`.
//! - `effects`: how moves change the moves that remain. `scan`: searches across words.
//! - `gaps` caches the gaps by heat, and `bounds` counts the moves that settle a game.
//! - `race` gives `hunter` and `luck` what they need from those two.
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
use crate::roster::Roster;

impl BuiltInGame for Elephants {
    #[cfg(feature = "cli")]
    const VIEW: &'static dyn crate::view::View<Self> = &view::BoardView;

    fn add_strategies(roster: &mut Roster<Self>) {
        roster.add("greedy", "leaves the most own moves minus the opponent's", || Greedy);
        let summary = "perfect when won, else gambles";
        let hunter = roster.add_family("hunter", "C,P", summary, Hunter::from_parameter);
        hunter.plays_by_default = false;
    }
}
