//! The roster that every game starts with.

use super::{First, Last, Mcts, Perfect, Random, Roster, Sloppy};
use crate::Game;

impl<G: Game> Roster<G> {
    /// The strategies that can play any game. `perfect` and `sloppy` are included only if the game
    /// has a solver.
    pub fn generic() -> Self {
        let mut roster = Self::default();
        roster.add("random", "any legal move, evenly", || Random).alias("stupid");
        roster.add("first", "the lowest-numbered legal move", || First);
        roster.add("last", "the highest-numbered legal move", || Last);
        if G::SOLVER.is_some() {
            roster.add("perfect", "never gives up a won position", || Perfect);
            let summary = "perfect, but a random move with chance P (default 0.2)";
            roster.add_family("sloppy", "P", summary, Sloppy::from_parameter);
        }
        let summary = "UCT, N playouts a move (200; cap 100000)";
        let mcts = roster.add_family("mcts", "N", summary, Mcts::from_parameter);
        mcts.plays_by_default = false;
        mcts.is_slow = true;
        roster
    }
}
