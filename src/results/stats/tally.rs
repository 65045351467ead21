//! The counts of a matchup, and the win rate and interval that follow from them.

use std::ops::{AddAssign, RangeInclusive};

use super::Role;

/// Standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_964;

/// A 95% confidence interval.
pub type Interval = RangeInclusive<f64>;

/// Counts of whole pairs, from the first player's side. Tallies add up exactly, in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub pairs: u64,
    /// Pairs in which the player won both games.
    pub pairs_won: u64,
    pub wins_as_left: u64,
    pub wins_as_right: u64,
    pub wins_moving_first: u64,
    /// The games that each [`Role`] lost by a fault.
    pub forfeits: [u64; 2],
    /// The legal moves of both players in all games.
    pub plies: u64,
}

impl Tally {
    /// The number of games, which is two for each pair.
    pub fn games(&self) -> u64 {
        2 * self.pairs
    }

    /// The player's wins on either side.
    pub fn wins(&self) -> u64 {
        self.wins_as_left + self.wins_as_right
    }

    /// The player's losses, forfeits included.
    pub fn losses(&self) -> u64 {
        self.games() - self.wins()
    }

    /// The games that the player lost by a fault.
    pub fn own_forfeits(&self) -> u64 {
        self.forfeits[Role::Player]
    }

    /// The wins in games that the opponent began.
    pub fn wins_moving_second(&self) -> u64 {
        self.wins() - self.wins_moving_first
    }

    /// Pairs in which each player won a game.
    pub fn pairs_split(&self) -> u64 {
        self.wins() - 2 * self.pairs_won
    }

    /// Pairs in which the player lost both games.
    pub fn pairs_lost(&self) -> u64 {
        self.pairs - self.pairs_won - self.pairs_split()
    }

    /// The number of legal moves that the player made. It holds only for games that were played
    /// out.
    ///
    /// Each player makes half the moves of a game, except that a first mover who wins makes one
    /// more than the loser.
    pub fn moves(&self) -> u64 {
        let own_extra_moves = self.wins_moving_first;
        let opponents_extra_moves = self.reversed().wins_moving_first;
        (self.plies + own_extra_moves).saturating_sub(opponents_extra_moves) / 2
    }

    /// The share of games won, unless none was played.
    pub fn win_rate(&self) -> Option<f64> {
        (self.pairs > 0).then(|| self.wins() as f64 / self.games() as f64)
    }

    /// The win rates as Left and as Right. They are NaN if no game was played.
    pub fn rates_by_side(&self) -> [f64; 2] {
        [self.wins_as_left, self.wins_as_right].map(|wins| wins as f64 / self.pairs as f64)
    }

    /// The 95% interval of the win rate: the Bonett–Price interval for paired proportions. It adds
    /// one won and one lost pair, so it has some width even at 100%, or when every pair splits.
    pub fn interval(&self) -> Interval {
        let n = (self.pairs + 2) as f64;
        let won = (self.pairs_won + 1) as f64 / n;
        let lost = (self.pairs_lost() + 1) as f64 / n;
        let lead = won - lost;
        let margin = Z_95 * ((won + lost - lead * lead) / n).sqrt();
        (0.5 + (lead - margin) / 2.0).max(0.0)..=(0.5 + (lead + margin) / 2.0).min(1.0)
    }

    /// The same games from the opponent's side.
    pub fn reversed(&self) -> Self {
        Self {
            pairs_won: self.pairs_lost(),
            wins_as_left: self.pairs - self.wins_as_right,
            wins_as_right: self.pairs - self.wins_as_left,
            wins_moving_first: self.pairs - self.wins_moving_second(),
            forfeits: [self.forfeits[Role::Opponent], self.forfeits[Role::Player]],
            ..*self
        }
    }

    /// The same games from the side of `role`.
    pub fn seen_by(&self, role: Role) -> Self {
        if role == Role::Player { *self } else { self.reversed() }
    }

    /// A tally with these counts of lost, split and won pairs.
    #[cfg(test)]
    pub fn of_pairs([lost, split, won]: [u64; 3]) -> Self {
        Self {
            pairs: lost + split + won,
            pairs_won: won,
            wins_as_left: won + split,
            wins_as_right: won,
            wins_moving_first: won,
            ..Self::default()
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.pairs += other.pairs;
        self.pairs_won += other.pairs_won;
        self.wins_as_left += other.wins_as_left;
        self.wins_as_right += other.wins_as_right;
        self.wins_moving_first += other.wins_moving_first;
        for role in Role::BOTH {
            self.forfeits[role] += other.forfeits[role];
        }
        self.plies += other.plies;
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for tally in tallies {
            total += tally;
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_vectors() {
        let vectors = include_str!("../../../tests/data/statistics.csv");
        for line in vectors.lines().skip(1) {
            let fields: Vec<&str> = line.split(',').collect();
            let interval =
                Tally::of_pairs([0, 1, 2].map(|i| fields[i].parse().unwrap())).interval();
            let ends = [interval.start(), interval.end()].map(|end| format!("{end:.6}"));
            assert_eq!(ends, fields[3..5], "{line}");
        }
    }

    #[test]
    fn the_opponent_wins_what_the_player_loses() {
        let tally = Tally { forfeits: [1, 2], ..Tally::of_pairs([3, 5, 7]) };
        assert_eq!(tally.reversed().wins(), tally.losses());
        assert_eq!(tally.reversed().pairs_split(), 5);
        assert_eq!(tally.reversed().reversed(), tally);
    }
}
