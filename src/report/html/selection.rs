//! Rows from several files, without counting any game twice.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use crate::report::{Name, Row, group_by};

/// Keeps the longest run of each matchup, and tells apart players that share a label.
pub fn distinct(mut rows: Vec<Row>) -> Result<Vec<Row>> {
    tell_apart(&mut rows);
    let mut kept = Vec::new();
    for runs in group_by(rows, |row| (row.setting.clone(), row.names.clone())) {
        let (player, opponent) = (runs[0].player(), runs[0].opponent());
        ensure!(
            runs.iter().all(|row| row.first_pair == runs[0].first_pair),
            "there are several shards of {player} against {opponent}\n\
             join them first, with `gauntlet merge`"
        );
        kept.extend(runs.into_iter().rev().max_by_key(merit));
    }
    Ok(kept)
}

/// Keeps one of A against B and B against A, which were played on the same deals.
pub fn one_way<'a>(rows: &[&'a Row]) -> Vec<Row> {
    let unordered =
        |row: &&'a Row| (row.player().min(row.opponent()), row.player().max(row.opponent()));
    let best = |rows: Vec<&Row>| rows.into_iter().rev().max_by_key(|row| merit(row)).cloned();
    group_by(rows.iter().copied(), unordered).into_iter().filter_map(best).collect()
}

/// Where different players share a label, each goes by its spec.
fn tell_apart(rows: &mut [Row]) {
    let names: HashSet<&Name> = rows.iter().flat_map(|row| &row.names).collect();
    let mut labels = HashSet::new();
    let repeats = names.into_iter().filter(|name| !labels.insert(&name.label));
    let shared: HashSet<String> = repeats.map(|name| name.label.clone()).collect();
    for name in rows.iter_mut().flat_map(|row| &mut row.names) {
        if shared.contains(&name.label) {
            name.label.clone_from(&name.spec);
        }
    }
}

fn merit(row: &Row) -> (bool, u64) {
    (!row.withdrawn, row.tally.pairs)
}
