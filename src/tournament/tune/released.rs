//! What traces of version 3 lack, and how that is made up for.

use super::stage::{MAX_ROUNDS, MIN_ROUNDS};
use super::trace::Trace;

/// Gives such a trace the spec of its one opponent, and the budget that `is_its_budget` accepts. The
/// budget is only in its digest, but the length of a round leaves few to try.
pub fn upgrade(
    trace: &mut Trace,
    opponent: &str,
    is_its_budget: impl Fn(u64) -> bool,
    budget_now: u64,
) {
    let Some(fingerprint) = trace.opponents.shift_remove("") else { return };
    trace.opponents.insert(opponent.into(), fingerprint);

    let first_round = trace.candidates.iter().filter(|one| one.round == 0);
    let count = first_round.clone().count() as u64;
    let games_each = first_round.map(|one| one.games).max().unwrap_or(0);
    // Each candidate's share was rounded down to whole pairs, and the rounds had 4/5 of the budget.
    let possible = (MIN_ROUNDS..=MAX_ROUNDS).flat_map(|rounds| {
        let [least, most] =
            [games_each, games_each + 2].map(|games| games * count * rounds * 5 / 4);
        least..=most + 2
    });
    let budget = [budget_now].into_iter().chain(possible).find(|&budget| is_its_budget(budget));
    for candidate in &mut trace.candidates {
        candidate.opponent = opponent.into();
        candidate.budget = budget;
    }
}
