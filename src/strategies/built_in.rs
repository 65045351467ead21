//! The built-in strategies of each game, by name.

use std::sync::LazyLock;

use super::{First, Greedy, Hunter, Last, Mcts, Perfect, Random, Roster, Sloppy, Smart};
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
    roster.add_family("mcts", "N", summary, Mcts::from_parameter).plays_by_default = false;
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
    let summary = "perfect when won, else gambles";
    roster.add_family("hunter", "C,P", summary, Hunter::from_parameter).plays_by_default = false;
    roster
}

/// Whether some game has a built-in strategy of this name, in any letter case.
pub fn is_built_in(name: &str) -> bool {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        for_nim().names().chain(for_elephants().names()).map(String::from).collect()
    });
    NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
