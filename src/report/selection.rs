//! Rows from several files, without counting any game twice.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};

use crate::grouping::group_by;
use crate::results::{MatchupResult, PlayerId, in_play_order};

/// Takes out the two rows of each comparison, and of its runs keeps the longest.
pub fn split_comparisons(
    rows: Vec<MatchupResult>,
) -> Result<(Vec<[MatchupResult; 2]>, Vec<MatchupResult>)> {
    let (new, rest): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.baseline.is_some());
    let extent = |row: &MatchupResult| (row.first_pair, row.games(), row.adjudicated);
    let by_key: HashMap<_, _> = rest.iter().map(|row| ((row.key(), extent(row)), row)).collect();
    let baselines: HashSet<_> =
        new.iter().filter_map(|row| Some((row.baseline_key()?, extent(row)))).collect();
    let mut comparisons = Vec::new();
    for rows in group_by(new.iter().cloned(), |row| row.baseline().map(String::from)) {
        for row in longest(rows)? {
            let old = row
                .baseline_key()
                .and_then(|key| by_key.get(&(key, extent(&row))).copied())
                .cloned();
            let missing = || {
                format!(
                    "the row of {}, which {} is compared with, is missing",
                    row.baseline().unwrap_or_default(),
                    row.player()
                )
            };
            let old = old.with_context(missing)?;
            comparisons.push([row, old]);
        }
    }
    let others = rest.iter().filter(|row| !baselines.contains(&(row.key(), extent(row))));
    Ok((comparisons, others.cloned().collect()))
}

/// Keeps the longest run of each matchup, and tells apart players that share a label.
pub fn distinct(mut rows: Vec<MatchupResult>) -> Result<Vec<MatchupResult>> {
    tell_apart(&mut rows);
    longest(rows)
}

fn longest(rows: Vec<MatchupResult>) -> Result<Vec<MatchupResult>> {
    let mut kept = Vec::new();
    for runs in group_by(rows, |row| (row.setting.clone(), row.players.clone())) {
        let (player, opponent) = (runs[0].player(), runs[0].opponent());
        ensure!(
            runs.iter().all(|row| row.first_pair == runs[0].first_pair),
            "there are several shards of {player} against {opponent}\n\
             join them first, with `gauntlet merge`"
        );
        kept.extend(runs.into_iter().rev().max_by_key(merit));
    }
    Ok(in_play_order(kept))
}

/// Keeps one of A against B and B against A, which were played on the same deals.
pub fn one_way<'a>(rows: &[&'a MatchupResult]) -> Vec<&'a MatchupResult> {
    let unordered = |row: &&'a MatchupResult| {
        (row.player().min(row.opponent()), row.player().max(row.opponent()))
    };
    let best = |rows: Vec<&'a MatchupResult>| rows.into_iter().rev().max_by_key(|row| merit(row));
    group_by(rows.iter().copied(), unordered).into_iter().filter_map(best).collect()
}

/// Where different players share a label, each goes by its spec.
fn tell_apart(rows: &mut [MatchupResult]) {
    let players: HashSet<&PlayerId> = rows.iter().flat_map(|row| &row.players).collect();
    let mut labels = HashSet::new();
    let repeats = players.into_iter().filter(|name| !labels.insert(&name.label));
    let shared: HashSet<_> = repeats.map(|name| name.label.clone()).collect();
    for name in rows.iter_mut().flat_map(|row| &mut row.players) {
        if shared.contains(&name.label) {
            name.label = name.spec().into();
        }
    }
}

fn merit(row: &MatchupResult) -> (bool, u64) {
    (!row.withdrawn, row.tally.pairs)
}
