//! The position at which the two players of a comparison first chose different moves.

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
    /// The side that both players had in this game.
    pub side: Side,
    /// Each player's move, or `None` if it forfeited here.
    pub moves: [Option<String>; 2],
    /// Whether each move wins against perfect play, if the game has a solver.
    pub wins_by_force: Option<[bool; 2]>,
    /// Whether each player went on to win.
    pub won: [bool; 2],
}
