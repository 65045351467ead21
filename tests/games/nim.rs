use std::collections::HashMap;

use gauntlet::{Game, Nim, Side};

use crate::plain::{PlainPile, position, search};

#[test]
fn the_solver_agrees_with_exhaustive_search() {
    let mut known = HashMap::new();
    for marbles in 1..600 {
        let wins = search(&position::<PlainPile>(marbles), Side::Left, &mut known);
        assert_eq!(Nim::SOLVER.unwrap().wins(&position(marbles), Side::Left), wins, "{marbles}");
    }
}

#[test]
fn the_largest_pile_is_solved_too() {
    assert_eq!(position::<Nim>(1_000_000).winning_take(), Some(1_000_000 - 524_287));
}

#[test]
fn a_lost_pile_is_played_by_taking_one() {
    assert_eq!(Nim::SOLVER.unwrap().best_move(&position(63), Side::Left), Some(1));
}

#[test]
fn bad_piles_are_refused() {
    for text in ["", "0", "-3", "1000001", "99999999999999999999999", "1.5"] {
        assert!(text.parse::<Nim>().is_err(), "{text}");
    }
}
