//! What a worker reports of some consecutive pairs.

use super::Ending;
use crate::failure::{Fault, Halt};
use crate::stats::{Role, Tally};
use crate::{Game, NoMove, Side};

/// A game lost by a fault.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub number: u64,
    pub side: Side,
    pub position: String,
    pub fault: Fault,
}

impl Forfeit {
    /// Whose fault it was.
    pub fn role(&self) -> Role {
        Role::of(self.side, self.number)
    }
}

/// The outcome of some consecutive pairs. It ends with the first pair in which anything goes
/// wrong, so that a withdrawal falls on the same pair however the work is shared out.
#[derive(Default)]
pub struct Batch {
    pub tally: Tally,
    pub forfeits: Vec<Forfeit>,
    /// The game that could not be finished. Its pair is not counted.
    pub halt: Option<(Role, Halt)>,
    pub log: Vec<u8>,
}

impl Batch {
    /// Returns the game's plies, unless it has no result.
    #[inline(always)]
    pub fn note(&mut self, number: u64, position: impl Game, ending: Ending) -> Option<u64> {
        let loser = ending.loser();
        if let Some(failure) = ending.failure {
            // Passing a reference to the position itself would keep it out of registers in every game.
            self.note_failure(number, loser, position.clone().to_string(), failure)?;
        }
        Some(ending.plies)
    }

    #[cold]
    fn note_failure(
        &mut self,
        number: u64,
        side: Side,
        position: String,
        why: NoMove,
    ) -> Option<()> {
        match why.into_fault() {
            Ok(fault) => {
                self.forfeits.push(Forfeit { number, side, position, fault });
                Some(())
            }
            Err(halt) => {
                self.forfeits.clear();
                self.halt = Some((Role::of(side, number), halt));
                None
            }
        }
    }

    /// Fills in the tally, once the games are played.
    pub fn count(&mut self, counts: &Counts) {
        self.tally = counts.tally();
        for forfeit in &self.forfeits {
            self.tally.forfeits[forfeit.role()] += 1;
        }
    }
}

/// What the game loop counts: as little as the rest can be worked out from.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Pairs, by whether these are odd: the pair's number, and the plies of each of its games.
    pairs: [[[u64; 2]; 2]; 2],
    plies: u64,
}

impl Counts {
    /// Counts a pair, given the plies of its two games.
    #[inline(always)]
    pub fn add_pair(&mut self, pair: u64, [as_left, as_right]: [u64; 2]) {
        self.pairs[pair as usize % 2][as_left as usize % 2][as_right as usize % 2] += 1;
        self.plies += as_left + as_right;
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally { plies: self.plies, ..Tally::default() };
        for kind in 0..8 {
            let [right_first, odd_as_left, odd_as_right] = [kind / 4, kind / 2 % 2, kind % 2];
            let pairs = self.pairs[right_first][odd_as_left][odd_as_right];
            // The first mover wins a game of an odd number of plies.
            let won = [odd_as_left != right_first, odd_as_right == right_first].map(u64::from);
            tally.pairs += pairs;
            tally.pairs_won += pairs * won[0] * won[1];
            tally.wins_as_left += pairs * won[0];
            tally.wins_as_right += pairs * won[1];
            tally.wins_moving_first += pairs * won[right_first];
        }
        tally
    }
}
