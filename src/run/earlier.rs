//! Going on from the rows of an earlier run, which may be from an earlier release.

use std::sync::Arc;

use anyhow::Result;

use super::incidents::TRIAL_PAIRS;
use super::{Format, Plan};
use crate::results::MatchupResult;
use crate::results::resume::resume;

/// Gives the plan the games that `saved` has. Returns notes on what has to be taken on trust.
pub fn go_on_from(plan: &mut Plan, mut saved: Vec<MatchupResult>) -> Result<Vec<String>> {
    let notes = reconcile(plan, &mut saved);
    let (shard, is_league) = (plan.options.shard, plan.options.format == Format::RoundRobin);
    resume(&mut plan.results, |row| shard.of(row.total_games / 2), &saved, is_league)?;
    for row in plan.results.iter_mut().filter(|row| row.adjudicated) {
        // The counts of adjudicated games do not show who has moved, which the trial needs to know.
        if row.tally.pairs < TRIAL_PAIRS
            && row.first_pair + row.tally.pairs < shard.of(row.total_games / 2).end
        {
            row.clear();
        }
    }
    Ok(notes)
}

/// Brings `saved` and `plan` to the same terms where only their releases differ.
fn reconcile(plan: &mut Plan, saved: &mut [MatchupResult]) -> Vec<String> {
    let mut notes = Vec::new();
    let move_time = plan.results[0].move_time;
    if move_time.is_some() && saved.iter().all(|row| row.move_time.is_none()) {
        saved.iter_mut().for_each(|row| row.move_time = move_time);
        let note = "the earlier games record no --move-time: they had the default, or are from version 1\n\
                    if this one differs from theirs, start afresh";
        notes.push(note.into());
    }
    let players = plan.distinct_players();
    for plugin in players.values().filter(|player| {
        player.is_plugin && saved.iter().any(|row| row.players.contains(&player.id))
    }) {
        notes.push(format!(
            "{} is a plugin's strategy, so gauntlet cannot see whether it has changed\n\
             if it has, start afresh: resuming would mix two versions",
            plugin.id.label
        ));
    }
    for id in saved.iter_mut().flat_map(|row| &mut row.players) {
        if let Some(player) = players.get(&*id.label)
            && id.digest == player.files.version_1_digest.as_deref().map(Arc::from)
        {
            id.digest.clone_from(&player.id.digest);
        }
    }
    notes
}
