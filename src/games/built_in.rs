//! What a game has in addition to its rules, if it is built in.

use crate::Game;
use crate::strategies::Roster;

/// A game that comes with the crate.
pub trait BuiltInGame: Game {
    /// Adds the strategies that only this game has.
    fn add_strategies(roster: &mut Roster<Self>);

    /// All of the game's built-in strategies: the generic ones, and then its own.
    fn roster() -> Roster<Self> {
        let mut roster = Roster::generic();
        Self::add_strategies(&mut roster);
        roster
    }
}

/// Work that is done once for each built-in game. It is a trait because a closure cannot be generic.
pub trait GameVisitor {
    /// Does the work for `G`.
    fn visit<G: BuiltInGame>(&mut self);
}
