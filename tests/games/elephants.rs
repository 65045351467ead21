use std::collections::HashMap;

use gauntlet::{Density, Dice, Elephants, Game, Side};
use proptest::prelude::*;

use crate::plain::{PlainBoard, position, search};
use crate::seeded;

/// Boards of one word, of a few, and of more than one group of eight.
fn boards() -> impl Strategy<Value = String> {
    let sizes = prop_oneof![0..70usize, 60..200usize, 500..1100usize];
    (sizes, 0.02..0.95, any::<u64>()).prop_map(|(size, density, key)| {
        PlainBoard::deal(size, Density::new(density).unwrap(), &mut Dice::new(key)).to_string()
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn bitboards_play_like_the_plain_board(text in boards(), key: u64) {
        let (mut fast, mut plain): (Elephants, PlainBoard) = (position(&text), position(&text));
        let mut dice = Dice::new(key);
        for side in Side::BOTH.into_iter().cycle().take(400) {
            prop_assert!(fast.moves(side).eq(plain.moves(side)));
            if plain.has_move(side) {
                let cell = plain.random_move(side, &mut dice.clone());
                prop_assert_eq!(fast.random_move(side, &mut dice), cell);
                prop_assert_eq!(fast.play(side, cell), plain.play(side, cell));
            }
        }
        prop_assert_eq!(fast.to_string(), plain.to_string());
    }

    #[test]
    fn questions_are_answered_as_the_text_shows(text in boards()) {
        let (board, plain): (Elephants, PlainBoard) = (position(&text), position(&text));
        let cells = text.trim_matches(['[', ']']).as_bytes();
        prop_assert_eq!(board.size(), cells.len());
        prop_assert!(board.movable_elephants().eq(plain.moves(Side::Left)));
        prop_assert!(board.movable_rhinos().eq(plain.moves(Side::Right)));
        let movable: Vec<usize> = Side::BOTH.iter().flat_map(|&side| plain.moves(side)).collect();
        for cell in (0..cells.len() + 70).chain([usize::MAX]) {
            let holds = |symbols: &[u8]| cells.get(cell).is_some_and(|c| symbols.contains(c));
            prop_assert_eq!(board.has_elephant_at(cell), holds(b"E"));
            prop_assert_eq!(board.has_rhino_at(cell), holds(b"R"));
            prop_assert_eq!(board.has_animal_at(cell), holds(b"ER"));
            prop_assert_eq!(board.is_empty_at(cell), holds(b"."));
            prop_assert_eq!(board.can_move_at(cell), movable.contains(&cell));
        }
    }

    #[test]
    fn the_best_move_enters_the_gap_that_a_plain_scan_finds(text in boards(), key: u64) {
        let (mut board, mut dice): (Elephants, _) = (position(&text), Dice::new(key));
        for side in Side::BOTH.into_iter().cycle().take(120) {
            let gap = hottest_gap(&board.to_string()).map(|fronts| fronts[side as usize]);
            let best = Elephants::SOLVER.unwrap().best_move(&board, side);
            prop_assert_eq!(best, gap.or(board.moves(side).next()));
            if let Some(best) = best {
                let cell = if dice.chance(0.5) { best } else { board.random_move(side, &mut dice) };
                board.play(side, cell).unwrap();
            }
        }
    }

    #[test]
    fn the_solver_agrees_with_search_on_longer_boards(text in "[ER.]{11,18}") {
        assert_solved(&text, &mut HashMap::new());
    }
}

/// The cells of the front elephant and rhino: hottest, then shortest, then leftmost.
fn hottest_gap(text: &str) -> Option<[usize; 2]> {
    let animals: Vec<(usize, char)> =
        text.char_indices().filter(|(_, c)| "ER".contains(*c)).collect();
    let gaps = animals.chunk_by(|a, b| (a.1, b.1) != ('R', 'E')).filter_map(|herd| {
        let elephant = herd.iter().rfind(|animal| animal.1 == 'E')?.0;
        let rhino = herd.iter().find(|animal| animal.1 == 'R')?.0;
        (rhino > elephant + 1).then_some((
            usize::MAX - herd.len(),
            rhino - elephant,
            [elephant, rhino],
        ))
    });
    gaps.min().map(|(.., fronts)| fronts)
}

fn assert_solved(text: &str, known: &mut HashMap<(PlainBoard, Side), bool>) {
    for side in Side::BOTH {
        let wins = search(&position(text), side, known);
        assert_eq!(
            Elephants::SOLVER.unwrap().wins(&position(text), side),
            wins,
            "{side} on {text}"
        );
    }
}

#[test]
fn the_solver_agrees_with_search_on_every_board_of_ten_cells_or_fewer() {
    let (mut texts, mut known) = (vec![String::new()], HashMap::new());
    for _ in 0..10 {
        texts = texts
            .iter()
            .flat_map(|text| ["E", "R", "."].map(|cell| format!("{text}{cell}")))
            .collect();
        texts.iter().for_each(|text| assert_solved(text, &mut known));
    }
}

#[test]
fn the_most_moves_that_a_row_can_hold_are_all_drawn() {
    let (fast, plain): (Elephants, PlainBoard) =
        (position("E.".repeat(600)), position("E.".repeat(600)));
    for key in 0..5_000 {
        let cell = plain.random_move(Side::Left, &mut Dice::new(key));
        assert_eq!(fast.random_move(Side::Left, &mut Dice::new(key)), cell);
    }
}

#[test]
fn every_notation_reads_as_the_same_board() {
    for text in ["E...R", "e_-.r", " E…R ", "[ E |   |   |   | R ]", "[E||.| |r]"] {
        assert_eq!(position::<Elephants>(text).to_string(), "E...R");
    }
    assert_eq!(position::<Elephants>("[]").size(), 0);
    assert_eq!(position::<Elephants>("[   ]").to_string(), ".");
}

#[test]
fn a_bad_board_is_refused_with_the_place_of_the_fault() {
    let why = |text: &str| text.parse::<Elephants>().unwrap_err().to_string();
    assert!(why("E.xR").starts_with("character 3 is 'x'"));
    assert!(why("[ E | RR ]").starts_with("character 8 is 'R'"));
    assert!(why(&".".repeat(10_001)).contains("10,000"));
    assert_eq!(position::<Elephants>(".".repeat(10_000)).size(), 10_000);
}
