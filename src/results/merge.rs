//! Joins a run's shards.

use anyhow::{Context, Result, bail, ensure};

use super::align::align;
use super::{MatchupResult, ResultsFile, in_play_order};
use crate::text::grouped;

/// The rows of the unsharded run.
pub fn merge(files: &[ResultsFile]) -> Result<Vec<MatchupResult>> {
    let first = files.iter().min_by_key(|file| file.rows[0].first_pair);
    let first = first.context("there is nothing to merge")?;
    let mut shards: Vec<Vec<(&str, &MatchupResult)>> = vec![Vec::new(); first.rows.len()];
    for file in files {
        let foreign = || format!("{} is from another run than {}", file.name, first.name);
        let rows =
            align(&first.rows.iter().collect::<Vec<_>>(), &file.rows).with_context(foreign)?;
        for ((shards, own), row) in shards.iter_mut().zip(&first.rows).zip(rows) {
            let [games, expected] = [row.total_games, own.total_games].map(grouped);
            ensure!(games == expected, "{}: its --games is {games}, not {expected}", foreign());
            shards.push((&file.name, row));
        }
    }
    shards.into_iter().map(join).collect::<Result<_>>().map(in_play_order)
}

fn join(mut shards: Vec<(&str, &MatchupResult)>) -> Result<MatchupResult> {
    shards.sort_by_key(|(_, row)| (row.first_pair, row.tally.pairs, row.withdrawn));
    let mut whole = MatchupResult { first_pair: 0, ..shards[0].1.clone() };
    whole.clear();
    let mut previous = None;
    for (name, row) in shards {
        ensure!(row.sprt.is_none(), "{name} is from a run with --sprt, which has no shards");
        let (next, start) = (whole.tally.pairs, row.first_pair);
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
        previous = Some(name);
        if row.withdrawn {
            // An unsharded run would have stopped here.
            return Ok(MatchupResult { withdrawn: true, ..whole });
        }
    }
    let (last, end) = (previous.unwrap_or_default(), whole.total_games / 2);
    let reached = whole.tally.pairs;
    ensure!(
        reached == end,
        "the last shard is missing, or {last} is unfinished: {reached} of {end} pairs are there"
    );
    Ok(whole)
}
