//! The built-in strategies, and the roster that finds one by name.

mod greedy;
mod mcts;
mod perfect;
mod roster;
mod simple;
mod sloppy;
mod smart;

use greedy::Greedy;
use mcts::Mcts;
use perfect::Perfect;
pub use roster::Roster;
pub use simple::Random;
use simple::{First, Last};
use sloppy::Sloppy;
use smart::Smart;

use crate::{Elephants, Game, Nim};

/// The strategies that any game gets.
pub fn generic<G: Game>() -> Roster<G> {
    let mut roster = Roster::default();
    roster.add("random", "any legal move, evenly", || Random).alias("stupid");
    roster.add("first", "the lowest-numbered legal move", || First);
    roster.add("last", "the highest-numbered legal move", || Last);
    if G::SOLVER.is_some() {
        roster.add("perfect", "never gives up a won position", || Perfect);
        let summary = "perfect, but a random move with chance P (default 0.2)";
        roster.add_family("sloppy", "P", summary, Sloppy::from_parameter);
    }
    let summary = "UCT, N playouts a move (200; cap 100000)";
    roster.add_family("mcts", "N", summary, Mcts::from_parameter).slow = true;
    roster
}

/// The strategies for Nim.
pub fn for_nim() -> Roster<Nim> {
    let mut roster = generic();
    roster.add("smart", "leaves 2^k - 1 marbles when it can, else plays at random", || Smart);
    roster
}

/// The strategies for Elephants and Rhinos.
pub fn for_elephants() -> Roster<Elephants> {
    let mut roster = generic();
    roster.add("greedy", "leaves the most own moves minus the opponent's", || Greedy);
    roster
}
