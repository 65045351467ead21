//! Answers from a separate implementation.

use gauntlet::{Elephants, Game, Nim, Side, workloads};

use crate::plain::{after, position};

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn spaced(moves: impl IntoIterator<Item = usize>) -> String {
    moves.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn legal_and_winning_moves_match() {
    for row in rows(include_str!("../data/elephants_positions.csv")) {
        let board: Elephants = position(row[0]);
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            assert_eq!(spaced(board.moves(side)), row[1 + index]);
            assert_eq!(
                spaced(Elephants::SOLVER.unwrap().winning_moves(&board, side)),
                row[3 + index]
            );
        }
    }
}

/// The number of move sequences of exactly `depth` plies.
fn perft<G: Game>(position: &G, side: Side, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    position.moves(side).map(|chosen| perft(&after(position, side, chosen), !side, depth - 1)).sum()
}

fn perfts<G: Game>(start: G, side: Side, depth: u32) -> [u64; 3] {
    let [played, in_bulk] =
        [false, true].map(|in_bulk| workloads::perft(&mut [(start.clone(), side)], depth, in_bulk));
    [perft(&start, side, depth), played, in_bulk]
}

#[test]
fn perft_counts_match() {
    for row in rows(include_str!("../data/perft.csv")) {
        let side = if row[2] == "L" { Side::Left } else { Side::Right };
        let depth = row[3].parse().unwrap();
        let nodes = match row[0] {
            "nim" => perfts::<Nim>(position(row[1]), side, depth),
            _ => perfts::<Elephants>(position(row[1]), side, depth),
        };
        assert_eq!(nodes.map(|nodes| nodes.to_string()), [row[4]; 3], "{row:?}");
    }
}
