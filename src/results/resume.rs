//! Adds the saved games of an earlier run to the run that resumes it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use indexmap::IndexSet;

use super::align::{align, changed_player, moves_differently};
use super::{MatchupResult, Nature};
use crate::results::stats::Role;
use crate::text::terms::{ELSEWHERE, GAMES, RESUME, UPDATE};
use crate::text::{counted, grouped};

/// Which matchups a run may have that the earlier run lacks. Their rows stay empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    None,
    /// Those of players that have joined a league.
    NewPlayers,
    AnyMatchups,
}

/// What an error about a league's players ends with.
const WHAT_UPDATE_DOES: &str = "plays again what has changed, and keeps the rest";

/// The rows of `saved` that `wanted` has too, between players that have not changed. Adds a note
/// that says what is kept. Fails if the two runs have no setting in common.
pub fn still_valid(
    wanted: &[MatchupResult],
    mut saved: Vec<MatchupResult>,
    notes: &mut Vec<String>,
) -> Result<Vec<MatchupResult>> {
    let settings: HashSet<_> = wanted.iter().map(|row| &row.setting).collect();
    ensure!(
        saved.iter().any(|row| settings.contains(&row.setting)),
        "it was played at {}, not {}\nuse the same options, or start a new league {ELSEWHERE}",
        saved[0].setting,
        wanted[0].setting
    );

    let by_key: HashMap<_, _> = wanted.iter().map(|row| (row.key(), row)).collect();
    let mut changed = IndexSet::new();
    for old in &saved {
        let Some(new) = by_key.get(&old.key()) else { continue };
        for role in Role::BOTH {
            let is_restarted = |row: &MatchupResult| row.natures[role] == Nature::Restarted;
            if has_changed(old, new, role) || is_restarted(old) != is_restarted(new) {
                changed.insert(new.players[role].label.to_string());
            }
        }
    }
    let before = saved.len();
    saved.retain(|row| {
        by_key.contains_key(&row.key()) && row.key().1.iter().all(|label| !changed.contains(*label))
    });

    let mut note = format!(
        "keeping {} of the earlier {}",
        grouped(saved.len() as u64),
        counted(before as u64, "matchup")
    );
    if !changed.is_empty() {
        note += &format!("\nchanged: {}", Vec::from_iter(changed).join(", "));
    }
    notes.push(note);
    Ok(saved)
}

/// Adds the games in `saved` to the matching rows of `wanted`. `pairs` gives the range of pairs
/// that the new run must cover for a row.
pub fn resume(
    wanted: &mut [MatchupResult],
    pairs: impl Fn(&MatchupResult) -> Range<u64>,
    saved: &[MatchupResult],
    growth: Growth,
) -> Result<()> {
    if growth == Growth::NewPlayers {
        check_league(wanted, saved).map_err(|why| anyhow!("{why}\n{UPDATE} {WHAT_UPDATE_DOES}"))?;
    }
    let labels: HashSet<&str> = saved.iter().flat_map(|row| row.key().1).collect();
    let keys: HashSet<_> = saved.iter().map(MatchupResult::key).collect();
    let is_new = |row: &MatchupResult| match growth {
        Growth::None => false,
        Growth::NewPlayers => row.key().1.iter().any(|label| !labels.contains(label)),
        Growth::AnyMatchups => !keys.contains(&row.key()),
    };
    let resumed: Vec<_> = wanted.iter().filter(|row| !is_new(row)).collect();
    let by_key: HashMap<_, _> = saved.iter().map(|row| (row.key(), row)).collect();
    let has_other_player = |row: &&MatchupResult| {
        let Some(old) = by_key.get(&row.key()) else { return false };
        Role::BOTH.into_iter().any(|role| has_changed(old, row, role))
    };
    let could_update = growth == Growth::NewPlayers && resumed.iter().any(has_other_player);
    let advice =
        if could_update { format!("\n{UPDATE} {WHAT_UPDATE_DOES}") } else { String::new() };
    let saved = align(&resumed, saved).map_err(|why| anyhow!("{why}{advice}"))?;

    for (wanted, saved) in wanted.iter_mut().filter(|row| !is_new(row)).zip(saved) {
        check_share(wanted, pairs(wanted), saved)?;
        // A withdrawn matchup is played again. That recovers the reason, which is not saved, or
        // gives the player a second chance if the machine was to blame.
        if saved.withdrawn {
            continue;
        }
        if let Some(role) = changed_player(wanted, saved) {
            bail!(
                "{} has changed since: it moves differently, or one of its data files differs\n\
                 restore the data that it had then; or start afresh, without {RESUME}{advice}",
                wanted.players[role].label
            );
        }
        wanted.fingerprints =
            Role::BOTH.map(|role| wanted.fingerprints[role].fuller(&saved.fingerprints[role]));
        wanted.add(saved);
    }
    Ok(())
}

/// Whether the player in this role has other sources in the two rows, or moves differently.
fn has_changed(old: &MatchupResult, new: &MatchupResult, role: Role) -> bool {
    old.players[role] != new.players[role] || moves_differently(old, new, role)
}

/// Fails unless every earlier player is still there, on the same side of each matchup.
fn check_league(wanted: &[MatchupResult], saved: &[MatchupResult]) -> Result<()> {
    let pairings: HashSet<[&str; 2]> = wanted.iter().map(|row| row.key().1).collect();
    let players: HashSet<&str> = pairings.iter().flatten().copied().collect();
    for [player, opponent] in saved.iter().map(|row| row.key().1) {
        if let Some(missing) = [player, opponent].into_iter().find(|label| !players.contains(label))
        {
            bail!(
                "it has {missing}, which is left out now\n\
                 name every earlier player, or start a new league {ELSEWHERE}"
            );
        }
        ensure!(
            !pairings.contains(&[opponent, player]),
            "it has {player} before {opponent}\n\
             name the earlier players in their earlier order; new ones can go anywhere"
        );
    }
    Ok(())
}

/// Fails unless the saved games are the beginning of the range `pairs`.
fn check_share(wanted: &MatchupResult, pairs: Range<u64>, saved: &MatchupResult) -> Result<()> {
    let [games, before] = [wanted.total_games, saved.total_games].map(grouped);
    let share = pairs.end - pairs.start;
    let is_unsharded = 2 * share == wanted.total_games;
    ensure!(
        is_unsharded || saved.total_games == wanted.total_games,
        "its {GAMES} is {before}, not {games}, and a shard cannot grow"
    );
    ensure!(
        saved.first_pair == pairs.start,
        "it is another shard: it begins at pair {}, not {}",
        saved.first_pair,
        pairs.start
    );
    ensure!(
        saved.tally.pairs <= share,
        "it already holds {}, which is more than is asked for",
        counted(saved.games(), "game")
    );
    Ok(())
}
