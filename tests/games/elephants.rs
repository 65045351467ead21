use std::collections::HashMap;
use std::ops::ControlFlow;

use gauntlet::{Density, Dice, Elephants, Game, Side};
use proptest::prelude::*;

use crate::plain::{PlainBoard, after, position, search};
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
    fn winning_moves_are_those_that_leave_a_lost_position(text in boards(), key: u64) {
        let (mut board, solver): (Elephants, _) = (position(&text), Elephants::SOLVER.unwrap());
        let mut dice = Dice::new(key);
        for side in Side::BOTH.into_iter().cycle().take(12) {
            let wins = |&cell: &usize| !solver.wins(&after(&board, side, cell), !side);
            let winning: Vec<usize> = board.moves(side).filter(wins).collect();
            let is_decisive = (1..board.moves(side).count()).contains(&winning.len());
            prop_assert_eq!(solver.winning_moves(&board, side), winning);
            prop_assert_eq!(solver.is_decisive(&board, side), is_decisive);
            if let Some(best) = solver.best_move(&board, side) {
                let is_careless = dice.chance(0.5);
                let cell = if is_careless { board.random_move(side, &mut dice) } else { best };
                board.play(side, cell).unwrap();
            }
        }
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
    fn searching_and_copying_leave_no_trace_in_what_a_board_has_cached(text in boards(), other in boards(), key: u64) {
        let (mut board, mut copy): (Elephants, Elephants) = (position(&text), position(&other));
        let dice = &mut Dice::new(key);
        for side in Side::BOTH.into_iter().cycle().take(12) {
            let _ = board.try_each_move(side, |_, child| {
                assert_like_new(child);
                let _ = child.try_each_move(!side, |_, grandchild| {
                    copy.clone_from(grandchild);
                    [grandchild, &copy, &grandchild.clone()].into_iter().for_each(assert_like_new);
                    ControlFlow::Break(())
                });
                if dice.chance(0.3) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if dice.chance(0.3) {
                copy.clone_from(&board);
                prop_assert_eq!(&copy, &board);
                [&board, &copy].into_iter().for_each(assert_like_new);
            }
            if board.has_move(side) {
                board.play(side, board.random_move(side, dice)).unwrap();
            }
        }
    }

    #[test]
    fn a_move_played_during_a_search_is_right_and_is_undone(text in boards(), key: u64) {
        let (mut board, start): (Elephants, Elephants) = (position(&text), position(&text));
        let dice = &mut Dice::new(key);
        let mut visits = 0;
        let _ = board.try_each_move(Side::Left, |chosen, child| {
            let mut expected = start.clone();
            expected.play(Side::Left, chosen).unwrap();
            for side in [Side::Right, Side::Left, Side::Right] {
                if expected.has_move(side) {
                    let reply = expected.random_move(side, dice);
                    expected.play(side, reply).unwrap();
                    child.play(side, reply).unwrap();
                }
                assert_eq!(*child, expected);
                assert_like_new(child);
            }
            visits += 1;
            if visits < 6 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        prop_assert_eq!(&board, &start);
        assert_like_new(&board);
    }

    #[test]
    fn a_settled_game_stays_settled_for_the_side_that_wins_it(text in boards(), key: u64) {
        let (mut board, dice): (Elephants, _) = (position(&text), &mut Dice::new(key));
        let (mut side, mut settled) = (Side::BOTH[dice.below(2)], None);
        while board.has_move(side) {
            prop_assert!(settled.is_none() || board.settled_winner(side) == settled);
            settled = board.settled_winner(side);
            board.play(side, board.random_move(side, dice)).unwrap();
            side = !side;
        }
        prop_assert_eq!(settled.unwrap_or(!side), !side);
    }

    #[test]
    fn the_solver_agrees_with_search_on_longer_boards(text in "[ER.]{11,18}") {
        assert_solved(&text, &mut HashMap::new());
    }
}

/// Holds all that a board may have cached against the same board, freshly read.
fn assert_like_new(board: &Elephants) {
    let answers = |board: &Elephants| {
        Side::BOTH.map(|side| {
            let (moves, drawn) = (
                Vec::from_iter(board.moves(side)),
                board.has_move(side).then(|| board.random_move(side, &mut Dice::new(1))),
            );
            (
                moves,
                drawn,
                (board.moves(side).count(), board.moves(side).last()),
                board.settled_winner(side),
                Elephants::SOLVER.unwrap().best_move(board, side),
            )
        })
    };
    assert_eq!(answers(board), answers(&position(board)), "{board}");
}

/// Whether Left, and whether Right, wins after some legal play.
fn possible_winners(
    board: &PlainBoard,
    mover: Side,
    known: &mut HashMap<(PlainBoard, Side), [bool; 2]>,
) -> [bool; 2] {
    if let Some(&winners) = known.get(&(board.clone(), mover)) {
        return winners;
    }
    let children =
        board.moves(mover).map(|cell| possible_winners(&after(board, mover, cell), !mover, known));
    let winners = children
        .reduce(|a, b| [a[0] || b[0], a[1] || b[1]])
        .unwrap_or(Side::BOTH.map(|side| side != mover));
    *known.entry((board.clone(), mover)).or_insert(winners)
}

/// Every board of 1 to 10 cells.
fn small_boards() -> impl Iterator<Item = String> {
    let longer = |texts: &Vec<String>| {
        Some(
            texts
                .iter()
                .flat_map(|text| ["E", "R", "."].map(|cell| format!("{text}{cell}")))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer).skip(1).take(10).flatten()
}

#[test]
fn no_legal_play_changes_the_winner_of_a_settled_board_of_ten_cells_or_fewer() {
    let (mut known, mut certain, mut settled) = (HashMap::new(), 0, 0);
    for (text, mover) in
        small_boards().flat_map(|text| Side::BOTH.map(|mover| (text.clone(), mover)))
    {
        let winners = possible_winners(&position(&text), mover, &mut known);
        certain += u32::from(winners != [true; 2]);
        if let Some(winner) = position::<Elephants>(&text).settled_winner(mover) {
            assert_eq!(winners, Side::BOTH.map(|side| side == winner), "{mover} on {text}");
            settled += 1;
        }
    }
    assert!(2 * settled > certain, "it finds only {settled} of {certain}");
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
    let mut known = HashMap::new();
    small_boards().for_each(|text| assert_solved(&text, &mut known));
}

/// The second step of the proof in `docs/games.md`.
#[test]
fn every_move_spends_a_free_move_or_takes_a_gap_cell() {
    // Each side's free moves, and the herd of each gap cell.
    let tally = |board: &Elephants| {
        let herds = board.herds();
        let free = [0, 1].map(|side| herds.iter().map(|herd| herd.free_moves[side]).sum::<usize>());
        let gap_cells = herds
            .iter()
            .flat_map(|herd| herd.gap.clone().map(|cell| (cell, [herd.elephants, herd.rhinos])));
        (free, gap_cells.collect::<HashMap<_, _>>())
    };
    for text in small_boards() {
        let board: Elephants = position(&text);
        for side in Side::BOTH {
            let mut has_free_move = false;
            for cell in board.moves(side) {
                let (mut free, mut gap_cells) = tally(&board);
                let entered = if side == Side::Left { cell + 1 } else { cell - 1 };
                match gap_cells.remove(&entered) {
                    Some(animals) => free[side as usize] += animals[side as usize] - 1,
                    None => {
                        free[side as usize] -= 1;
                        has_free_move = true;
                    }
                }
                assert_eq!(
                    tally(&after(&board, side, cell)),
                    (free, gap_cells),
                    "{cell} on {text}"
                );
            }
            assert_eq!(has_free_move, tally(&board).0[side as usize] > 0, "{side} on {text}");
        }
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
