//! Plays a few adjudicated games to their end, to find the faults that adjudication would hide.
//! These games are not counted in the results.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{MatchupRow, Plan};
use crate::referee::{Batch, Scheduler, Task, Workers};
use crate::results::stats::Role;
use crate::strategies::Cause;

/// The sample is a matchup's first pairs, so that every shard finds the same faults.
const SAMPLE_PAIRS: u64 = 32;

/// Plays the sample of each row that has one. `watch` is called often, with the row
/// that is being played, and may break.
pub fn play_samples(
    plan: &mut Plan,
    mut watch: impl FnMut(&MatchupRow) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let jobs = plan.jobs();
    let mut rows = Vec::new();
    let mut tasks = Vec::new();
    for row in plan.rows_mut() {
        if let Some(task) = task(row) {
            rows.push(row);
            tasks.push(task);
        }
    }
    if tasks.is_empty() {
        return Ok(ControlFlow::Continue(()));
    }

    let scheduler = Scheduler::start(tasks, jobs)?;
    let mut current = 0;
    scheduler.supervise(|batch| {
        if let Some((index, batch)) = batch {
            current = index;
            if note_forfeits(rows[index], batch).is_break() {
                scheduler.end_task(index);
            }
        }
        Ok(watch(rows[current]))
    })
}

/// The scheduler's task for a row's sample, or `None` if the row has no sample.
fn task(row: &MatchupRow) -> Option<Task> {
    Some(Task {
        matchup: row.played_out.clone()?,
        pairs: 0..SAMPLE_PAIRS.min(row.result.total_games / 2),
        trial_end: 0,
        period: None,
        least_claim: SAMPLE_PAIRS,
        encoders: Vec::new(),
    })
}

/// Records each player's first forfeit in a game that was already settled. Any other fault also
/// shows in the counted games.
///
/// It breaks once every user's player has such a forfeit, or after a halt or a timeout, which would
/// make the rest of the sample slow.
fn note_forfeits(row: &mut MatchupRow, batch: Batch) -> ControlFlow<()> {
    let is_stuck = batch.is_halted()
        || batch.forfeits.iter().any(|forfeit| forfeit.fault.cause == Cause::Timeout);
    for forfeit in batch.forfeits.into_iter().filter(|forfeit| forfeit.was_settled) {
        let role = forfeit.role();
        row.result.hidden_forfeits[role].get_or_insert(forfeit.number);
        row.incidents.hidden_forfeits[role].get_or_insert(Box::new(forfeit));
    }
    let needs_no_more =
        |role: Role| row.players[role].is_built_in() || row.result.hidden_forfeits[role].is_some();
    if is_stuck || Role::BOTH.into_iter().all(needs_no_more) {
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}
