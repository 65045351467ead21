//! How a budget is divided into rounds.

/// The most rounds that a search begins with.
pub const MAX_ROUNDS: u64 = 10;
/// The fewest rounds that a search begins with.
pub const MIN_ROUNDS: u64 = 3;
/// The most rounds that a larger budget adds. The model's time grows with the cube of all rounds.
const MAX_ADDED_ROUNDS: u64 = 4;
/// A small budget has fewer rounds, so that a candidate gets about this many games.
const GAMES_PER_CANDIDATE: u64 = 400;

/// The rounds that one budget pays for. A search gets a further stage each time that it is resumed
/// with a larger budget.
#[derive(Clone, Copy)]
pub struct Stage {
    pub budget: u64,
    pub rounds: u64,
    pub games_per_round: u64,
}

impl Stage {
    /// The stage that a search begins with.
    pub fn first(budget: u64, candidates_per_round: usize) -> Self {
        let games = for_searching(budget);
        let rounds = games / (GAMES_PER_CANDIDATE * candidates_per_round as u64);
        let rounds = rounds.clamp(MIN_ROUNDS, MAX_ROUNDS);
        Self { budget, rounds, games_per_round: games / rounds }
    }

    /// The stage that follows this one, after `played` games in all. It has at least one round, by
    /// which the trace records its budget.
    pub fn next(self, budget: u64, played: u64) -> Self {
        let games = for_searching(budget).saturating_sub(played).max(1);
        let rounds = (games / self.games_per_round).clamp(1, MAX_ADDED_ROUNDS);
        Self { budget, rounds, games_per_round: games / rounds }
    }
}

/// The rest of a budget is for the closing comparison.
fn for_searching(budget: u64) -> u64 {
    budget * 4 / 5
}
