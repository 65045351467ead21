//! One whole game, as text.

use super::Forfeit;
use crate::Side;

/// One game from its start to its end. Positions and moves are text, and `parse` reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The position that was dealt.
    pub start: String,
    /// The side that the first of the two players had.
    pub player_side: Side,
    /// The side that made the first move. From there the sides take turns.
    pub first_mover: Side,
    /// The legal moves that were made, in order.
    pub moves: Vec<String>,
    /// The side that won.
    pub winner: Side,
    /// The loser's fault, if it lost by one.
    pub forfeit: Option<Forfeit>,
}
