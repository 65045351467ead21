//! Where two players part.

use crate::Side;

/// A position in which the two players of a comparison chose differently, in a game that one of
/// them then won and the other lost. Each array has the new player first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The game's number, for `gauntlet replay`.
    pub number: u64,
    /// The position, as text.
    pub position: String,
    /// The side that they were playing.
    pub side: Side,
    /// Each one's move, unless it forfeited.
    pub moves: [Option<String>; 2],
    /// Whether each move wins against perfect play, if the game has a solver.
    pub wins_by_force: Option<[bool; 2]>,
    /// Whether each went on to win.
    pub won: [bool; 2],
}
