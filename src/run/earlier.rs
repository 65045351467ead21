//! What an earlier run's rows cannot show, or show in an earlier release's way.

use std::sync::Arc;

use super::Plan;
use crate::results::MatchupResult;

/// Brings `saved` and `plan` to the same terms where only their releases differ. Returns notes on
/// what has to be taken on trust.
pub fn reconcile(plan: &mut Plan, saved: &mut [MatchupResult]) -> Vec<String> {
    let mut notes = Vec::new();
    let move_time = plan.results[0].move_time;
    if move_time.is_some() && saved.iter().all(|row| row.move_time.is_none()) {
        saved.iter_mut().for_each(|row| row.move_time = move_time);
        let note = "the earlier games record no --move-time: they had the default, or are from version 1\n\
                    if this one differs from theirs, start afresh";
        notes.push(note.into());
    }
    let players = plan.distinct_players();
    for plugin in players.values().filter(|player| player.is_plugin) {
        notes.push(format!(
            "{} is a plugin's strategy, so gauntlet cannot see whether it has changed\n\
             if it has, start afresh: resuming would mix two versions",
            plugin.id.label
        ));
    }
    for id in saved.iter_mut().flat_map(|row| &mut row.players) {
        if let Some(player) = players.get(&*id.label)
            && id.digest == player.version_1_digest.as_deref().map(Arc::from)
        {
            id.digest.clone_from(&player.id.digest);
        }
    }
    notes
}
