//! What the `Game` trait promises, held against every game.

use std::ops::ControlFlow;

use gauntlet::{Density, Dice, Elephants, Game, Nim, Side};

use crate::plain::{PlainBoard, PlainPile, after, position};

fn conforms<G: Game>(sizes: impl Iterator<Item = usize>) {
    let density = Density::new(0.5).unwrap();
    for size in sizes {
        let deal = || G::deal(size, density, &mut Dice::new(size as u64));
        assert!(deal() == deal(), "a deal depends on its dice alone");
        let (mut now, mut side, mut dice) = (deal(), Side::BOTH[size % 2], Dice::new(0));
        loop {
            check_position(&now, side, size);
            if !now.has_move(side) {
                break;
            }
            let expected = now.moves(side).nth(dice.clone().below(now.moves(side).count()));
            let chosen = now.random_move(side, &mut dice);
            assert_eq!(Some(chosen), expected, "on {now}");
            (now, side) = (after(&now, side, chosen), !side);
        }
    }
}

fn check_position<G: Game>(now: &G, side: Side, size: usize) {
    let text = now.to_string();
    assert!(!text.is_empty() && !text.contains(char::is_whitespace));
    assert!(position::<G>(&text) == *now, "{text} reads back");

    let moves: Vec<G::Move> = now.moves(side).collect();
    assert_eq!(now.has_move(side), !moves.is_empty());
    assert_eq!(now.moves(side).count(), moves.len());
    assert_eq!(now.moves(side).last(), moves.last().copied());

    let numbers = (0..size + 70).chain([usize::MAX - 1, usize::MAX]);
    let candidates = numbers.filter_map(|number| number.to_string().parse::<G::Move>().ok());
    let accepted = candidates.filter(|&chosen| {
        let mut tried = now.clone();
        let is_legal = tried.play(side, chosen).is_ok();
        assert_eq!(tried != *now, is_legal, "only a legal move changes {text}");
        is_legal
    });
    assert_eq!(accepted.collect::<Vec<_>>(), moves, "on {text}");

    let (mut searched, mut visited) = (now.clone(), Vec::new());
    let _ = searched.try_each_move(side, |chosen, child| {
        assert!(*child == after(now, side, chosen), "{chosen} on {text}");
        visited.push(chosen);
        ControlFlow::<()>::Continue(())
    });
    assert!(visited == moves && searched == *now, "on {text}");

    if let Some(solver) = G::SOLVER {
        let (best, winning) = (solver.best_move(now, side), solver.winning_moves(now, side));
        assert_eq!(solver.wins(now, side), !winning.is_empty(), "on {text}");
        let good = if winning.is_empty() { moves } else { winning };
        assert!(best.map_or(good.is_empty(), |best| good.contains(&best)), "on {text}");
    }
}

#[test]
fn nim_conforms() {
    conforms::<Nim>(1..200);
    conforms::<PlainPile>(1..30);
}

#[test]
fn elephants_conforms() {
    conforms::<Elephants>((0..140).chain([191, 192, 193, 511, 512, 513, 700]));
    conforms::<PlainBoard>(0..30);
}
