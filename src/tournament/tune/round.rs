//! What one round of a search shows of its candidates.

use super::trace::Candidate;
use crate::results::stats::{LuckSums, Role};
use crate::tournament::{MatchupRow, Run, Withdrawal};
use crate::{Error, ErrorKind};

/// A candidate that was dropped scores this much under the worst of its round.
const DROPPED_PENALTY: f64 = 0.02;

impl Candidate {
    /// The candidate with the counts of its row. The opponent leads each round's gauntlet, so the
    /// row is from the opponent's side.
    pub(super) fn with_result(self, row: &MatchupRow) -> Self {
        let tally = row.result.tally.reversed();
        Self {
            games: tally.games(),
            wins: tally.wins(),
            forfeits: tally.own_forfeits(),
            is_withdrawn: row.result.withdrawn,
            luck: row.luck,
            ..self
        }
    }
}

/// Each candidate's mean win rate, less the luck of `random`'s moves, or `None` if it was dropped. The
/// round has all of its `count` candidates against one opponent, and then against the next.
pub fn mean_rates(round: &[Candidate], count: usize) -> Vec<Option<f64>> {
    let by_opponent: Vec<_> = round.chunks(count).map(corrected_rates).collect();
    let total = |index: usize| by_opponent.iter().map(|rates| rates[index]).sum::<Option<f64>>();
    (0..count).map(|index| Some(total(index)? / by_opponent.len() as f64)).collect()
}

/// The score of a dropped candidate, unless all were dropped. It is just under the worst: a score of
/// 0 would be an outlier, and would distort the model over a wide area.
pub fn score_of_dropped(rates: &[Option<f64>]) -> Option<f64> {
    Some(rates.iter().flatten().copied().reduce(f64::min)? - DROPPED_PENALTY)
}

/// Each candidate's win rate against one opponent, less its luck if that was measured.
fn corrected_rates(candidates: &[Candidate]) -> Vec<Option<f64>> {
    let pairs = |candidate: &Candidate| candidate.games as f64 / 2.0;
    // One slope serves the whole round, since a candidate's own games are too few to fit it.
    let mut pooled = (0.0, 0.0);
    for candidate in candidates {
        if let (Some(luck), Some(rate)) = (candidate.luck, candidate.win_rate()) {
            let (variance, covariance) = luck.moments(pairs(candidate), 2.0 * rate);
            pooled = (pooled.0 + variance, pooled.1 + covariance);
        }
    }
    let corrected = |candidate: &Candidate| {
        let luck = candidate.luck.map_or(0.0, |luck| luck.mean(pairs(candidate)));
        Some(candidate.win_rate()? - LuckSums::slope(pooled) * luck / 2.0)
    };
    candidates.iter().map(corrected).collect()
}

/// Fails if the opponent is broken. Such a round says nothing of its candidates.
pub fn check_opponent(run: &Run) -> Result<(), Error> {
    // The opponent leads each round's gauntlet, so it has the role of the player.
    match withdrawals(run).find(|withdrawal| withdrawal.role == Role::Player) {
        Some(withdrawal) => {
            let message = format!("the opponent was withdrawn: it {}", withdrawal.reason);
            Err(Error::new(ErrorKind::Stopped, message))
        }
        None => Ok(()),
    }
}

/// Fails if no candidate could play.
pub fn check_candidates(run: &Run) -> Result<(), Error> {
    let withdrawals: Vec<_> = withdrawals(run).collect();
    if withdrawals.len() < run.plan.entries.len() {
        return Ok(());
    }
    let message = format!(
        "no candidate could play: the first {}\n\
         does the player take its arguments in this order, and as these numbers?",
        withdrawals[0].reason
    );
    Err(Error::new(ErrorKind::Stopped, message))
}

/// Fails if the baseline, which is the run's only candidate, could not play.
pub fn check_baseline(run: &Run) -> Result<(), Error> {
    let incidents = &run.plan.entries[0].row.incidents;
    let Some(withdrawal) = &incidents.withdrawal else { return Ok(()) };
    let mut message = format!("the baseline cannot play: it {}", withdrawal.reason);
    if let Some(forfeit) = &incidents.first_forfeits[withdrawal.role] {
        message += &format!("\n{}", forfeit.fault.describe(forfeit.side, &forfeit.position));
    }
    Err(Error::new(ErrorKind::Stopped, message))
}

fn withdrawals(run: &Run) -> impl Iterator<Item = &Withdrawal> {
    run.plan.rows().filter_map(|row| row.incidents.withdrawal.as_ref())
}
