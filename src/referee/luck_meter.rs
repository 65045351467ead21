//! Measures how lucky a player was in the moves that `random` made against it.

use crate::results::stats::{LuckSums, Role};
use crate::{Game, Side};

/// The luck of the player who met `random`, in one batch. It is 0 unless it is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BatchLuck {
    pub sums: LuckSums,
    /// The luck in the batch's last pair, in games won. Unlike `sums`, it is not rounded.
    pub of_last_pair: f64,
}

/// Follows the pairs of one batch. The game must have a [`Game::LUCK`].
pub struct LuckMeter<G: Game> {
    /// The role that `random` plays. Wins and luck are counted for its opponent.
    random: Role,
    start: Option<G>,
    moves: Vec<G::Move>,
    /// The games that its opponent has won in the current pair, and its luck in them.
    wins: i64,
    pair_luck: f64,
    pair: u64,
    /// Over the completed pairs.
    sums: LuckSums,
}

impl<G: Game> LuckMeter<G> {
    pub fn new(random: Role) -> Self {
        let sums = LuckSums::default();
        Self { random, start: None, moves: Vec::new(), wins: 0, pair_luck: 0.0, pair: 0, sums }
    }

    pub fn pair_begins(&mut self, start: &G) {
        self.start = Some(start.clone());
        self.wins = 0;
        self.pair_luck = 0.0;
    }

    pub fn moves_made(&mut self, moves: &[G::Move]) {
        self.moves.extend_from_slice(moves);
    }

    /// Plays the game's moves again, and adds up the luck of those that `random` made.
    pub fn game_ended(&mut self, number: u64, first_mover: Side, loser: Side) {
        self.pair = number / 2;
        self.wins += i64::from(Role::of(loser, number) == self.random);
        let (Some(luck), Some(mut position)) = (G::LUCK, self.start.clone()) else { return };
        let mut side = first_mover;
        for chosen in self.moves.drain(..) {
            // Stopping here gives a game the same luck with and without adjudication.
            if position.settled_winner(side).is_some() {
                break;
            }
            if Role::of(side, number) == self.random {
                self.pair_luck += luck.of_move(&position, side, chosen);
            }
            position.play(side, chosen).expect("the referee has accepted these moves");
            side = !side;
        }
    }

    pub fn finish(self) -> BatchLuck {
        BatchLuck { sums: self.sums, of_last_pair: self.pair_luck }
    }

    pub fn pair_completed(&mut self) {
        self.sums += LuckSums::of_pair(self.pair, self.wins, self.pair_luck);
    }
}
