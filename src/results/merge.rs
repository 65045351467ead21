//! Joins a run's shards.

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;

use super::align::{align, changed_player};
use super::released::assume_move_time;
use super::{Fingerprint, MatchupResult, PlayerId, ResultsFile, in_play_order};
use crate::results::stats::Role;
use crate::text::grouped;
use crate::text::terms::{GAMES, MOVE_TIME, SPRT};

/// The rows of the unsharded run.
pub struct Merged {
    pub rows: Vec<MatchupResult>,
    /// Notes for the user about what could not be verified.
    pub notes: Vec<String>,
}

/// One shard's row for a matchup.
#[derive(Clone, Copy)]
struct ShardRow<'a> {
    /// The name of the shard's file.
    name: &'a str,
    row: &'a MatchupResult,
}

/// Joins the files, in any order. Fails on a gap, an overlap, or a shard of another run.
pub fn merge(mut files: Vec<ResultsFile>) -> Result<Merged> {
    let mut notes = IndexSet::new();
    let move_time = files.iter().find_map(|file| file.rows[0].move_time);
    for file in &mut files {
        if assume_move_time(&mut file.rows, move_time) {
            notes.insert(format!(
                "{} records no {MOVE_TIME}: it had the default, or is from version 1\n\
                 it is taken to have had that of the other shards",
                file.name
            ));
        }
    }

    let first = files.iter().min_by_key(|file| file.rows[0].first_pair);
    let first = first.context("there is nothing to merge")?;
    let first_rows: Vec<_> = first.rows.iter().collect();
    let mut shards_by_matchup: Vec<Vec<ShardRow>> = vec![Vec::new(); first_rows.len()];
    for file in &files {
        let foreign = || format!("{} is from another run than {}", file.name, first.name);
        let rows = align(&first_rows, &file.rows).with_context(foreign)?;
        for (index, row) in rows.into_iter().enumerate() {
            let games = grouped(row.total_games);
            let expected = grouped(first_rows[index].total_games);
            ensure!(games == expected, "{}: its {GAMES} is {games}, not {expected}", foreign());
            shards_by_matchup[index].push(ShardRow { name: &file.name, row });
        }
    }

    let mut rows = Vec::new();
    for shards in shards_by_matchup {
        let fingerprints = shared_fingerprints(&shards, &mut notes)?;
        let some_have_luck = shards.iter().any(|shard| shard.row.has_luck());
        // Old shards of programs may lack what later versions record, so their whole has no version.
        let has_programs = shards[0].row.players.iter().any(PlayerId::is_program);
        let is_versioned = !has_programs || shards.iter().any(|shard| shard.row.is_versioned);
        let whole = MatchupResult { fingerprints, is_versioned, ..join(shards)? };
        if some_have_luck && !whole.has_luck() {
            notes
                .insert("some shard has no record of its luck, so the whole is uncorrected".into());
        }
        rows.push(whole);
    }
    Ok(Merged { rows: in_play_order(rows), notes: notes.into_iter().collect() })
}

/// Returns each player's longest fingerprint among the shards of one matchup. Fails if two shards
/// were played by programs that differ.
fn shared_fingerprints(
    shards: &[ShardRow],
    notes: &mut IndexSet<String>,
) -> Result<[Fingerprint; 2]> {
    let mut known = shards[0].row.clone();
    for &ShardRow { name, row } in shards {
        if let Some(role) = changed_player(&known, row) {
            bail!(
                "{name} was played by another {} than the shards before it: the two move \
                 differently, or their data files differ\n\
                 give every machine the same data, and play that shard again",
                row.players[role].label
            );
        }
        known.fingerprints =
            Role::BOTH.map(|role| known.fingerprints[role].fuller(&row.fingerprints[role]));
    }

    for role in Role::BOTH {
        let player = &known.players[role];
        let is_unchecked = shards.iter().any(|shard| !shard.row.fingerprints[role].has_replies());
        if shards.len() > 1 && is_unchecked && player.is_program() {
            notes.insert(format!(
                "{} has no fingerprint in some shard, so a change in it could go unseen\n\
                 that shard is from an older version, or the player's replies do not repeat",
                player.label
            ));
        }
    }
    Ok(known.fingerprints)
}

/// Adds up the shards of one matchup, which must cover each of its pairs exactly once.
fn join(mut shards: Vec<ShardRow>) -> Result<MatchupResult> {
    shards.sort_by_key(|ShardRow { row, .. }| (row.first_pair, row.tally.pairs, row.withdrawn));
    let mut whole = MatchupResult { first_pair: 0, ..shards[0].row.clone() };
    whole.clear();

    let mut previous = None;
    for ShardRow { name, row } in shards {
        ensure!(row.sprt.is_none(), "{name} is from a run with {SPRT}, which has no shards");
        let next = whole.tally.pairs;
        let start = row.first_pair;
        match previous {
            _ if start == next => {}
            None => bail!("the first shard is missing: {name} begins at pair {start}"),
            Some(previous) if start < next => {
                bail!("{previous} and {name} overlap, from pair {start}")
            }
            Some(previous) => bail!(
                "there is a gap between {previous} and {name}: pairs {next} to {}\n\
                 a shard is missing, or {previous} is unfinished",
                start - 1
            ),
        }

        whole.add(row);
        whole.is_of_class |= row.is_of_class;
        whole.hidden_forfeits =
            Role::BOTH.map(|role| whole.hidden_forfeits[role].or(row.hidden_forfeits[role]));
        previous = Some(name);
        if row.withdrawn {
            // An unsharded run would have stopped here.
            return Ok(MatchupResult { withdrawn: true, ..whole });
        }
    }

    let last = previous.unwrap_or_default();
    let end = whole.total_games / 2;
    let reached = whole.tally.pairs;
    ensure!(
        reached == end,
        "the last shard is missing, or {last} is unfinished: {reached} of {end} pairs are there"
    );
    Ok(whole)
}
