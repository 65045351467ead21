//! Answers from a separate implementation.

use gauntlet::{Elephants, Game, Nim, Side};

use crate::plain::{perft, position};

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

#[test]
fn perft_counts_match() {
    for row in rows(include_str!("../data/perft.csv")) {
        let side = if row[2] == "L" { Side::Left } else { Side::Right };
        let depth = row[3].parse().unwrap();
        let nodes = match row[0] {
            "nim" => perft::<Nim>(&position(row[1]), side, depth),
            _ => perft::<Elephants>(&position(row[1]), side, depth),
        };
        assert_eq!(nodes.to_string(), row[4], "{row:?}");
    }
}
