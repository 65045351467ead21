//! Rows that belong together: a run and its continuation, or a run's shards.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::{Name, Row};
use crate::stats::Tally;
use crate::text::{counted, grouped};

/// The rows of one results file, with its name.
pub struct Part {
    pub name: String,
    pub rows: Vec<Row>,
}

/// What `saved` has already played of `wanted`, whose rows are to cover `pairs`.
pub fn resume(
    wanted: &[Row],
    pairs: impl Fn(&Row) -> Range<u64>,
    saved: &Part,
) -> Result<Vec<Tally>> {
    let tallies = align(wanted, &saved.rows).and_then(|saved| {
        wanted
            .iter()
            .zip(saved)
            .map(|(wanted, saved)| played(wanted, pairs(wanted), saved))
            .collect()
    });
    tallies.with_context(|| format!("cannot resume from {}", saved.name))
}

fn played(wanted: &Row, pairs: Range<u64>, saved: &Row) -> Result<Tally> {
    let [games, before] = [wanted.total_games, saved.total_games].map(grouped);
    let share = pairs.end - pairs.start;
    ensure!(
        2 * share == wanted.total_games || saved.total_games == wanted.total_games,
        "its --games is {before}, not {games}, and a shard cannot grow"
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
        counted(saved.tally.games(), "game")
    );
    // Playing again gives the reason again, or a second chance if the machine was to blame.
    Ok(if saved.withdrawn { Tally::default() } else { saved.tally })
}

/// The rows of the unsharded run.
pub fn merge(parts: &[Part]) -> Result<Vec<Row>> {
    let first = parts.iter().min_by_key(|part| part.rows[0].first_pair);
    let first = first.context("there is nothing to merge")?;
    let mut shards: Vec<Vec<(&str, &Row)>> = vec![Vec::new(); first.rows.len()];
    for part in parts {
        let foreign = || format!("{} is from another run than {}", part.name, first.name);
        let rows = align(&first.rows, &part.rows).with_context(foreign)?;
        for ((shards, own), row) in shards.iter_mut().zip(&first.rows).zip(rows) {
            let [games, expected] = [row.total_games, own.total_games].map(grouped);
            ensure!(games == expected, "{}: its --games is {games}, not {expected}", foreign());
            shards.push((&part.name, row));
        }
    }
    shards.into_iter().map(join).collect()
}

fn join(mut shards: Vec<(&str, &Row)>) -> Result<Row> {
    shards.sort_by_key(|(_, row)| (row.first_pair, row.tally.pairs, row.withdrawn));
    let mut whole =
        Row { first_pair: 0, tally: Tally::default(), withdrawn: false, ..shards[0].1.clone() };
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
        whole.tally += row.tally;
        previous = Some(name);
        if row.withdrawn {
            // An unsharded run would have stopped here.
            return Ok(Row { withdrawn: true, ..whole });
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

/// For each row of `wanted`, the row of `found` for the same matchup, in whatever order they are.
fn align<'a>(wanted: &[Row], found: &'a [Row]) -> Result<Vec<&'a Row>> {
    let mut rows = Vec::new();
    for (index, row) in wanted.iter().enumerate() {
        let is_same = |other: &&Row| {
            other.setting == row.setting && other.names == row.names && other.sprt == row.sprt
        };
        let in_place = found.get(index);
        match (in_place.into_iter().chain(found).find(is_same), in_place) {
            (Some(same), _) => rows.push(same),
            (None, Some(other)) => bail!(difference(row, other)),
            (None, None) => {
                bail!("it has no {} against {} at {}", row.player(), row.opponent(), row.setting)
            }
        }
    }
    ensure!(
        found.len() == wanted.len(),
        "it has {}, not {}",
        counted(found.len() as u64, "matchup"),
        wanted.len()
    );
    Ok(rows)
}

fn difference(wanted: &Row, found: &Row) -> String {
    let is_edited = |(a, b): &(&Name, &Name)| a.typed() == b.typed() && a.spec != b.spec;
    if let Some((name, _)) = wanted.names.iter().zip(&found.names).find(is_edited) {
        return format!("it was played by another version of {}", name.typed());
    }
    let traits = |row: &Row| {
        let (setting, [player, opponent]) = (row.setting.clone(), row.names.clone());
        [
            ("game", setting.game),
            ("deal", setting.deal),
            ("--size", setting.size),
            ("--density", setting.density),
            ("--seed", setting.seed.to_string()),
            ("--sprt", row.sprt.map_or("off".into(), |sprt| sprt.to_string())),
            ("player", player.typed().into()),
            ("opponent", opponent.typed().into()),
            ("player's label", player.label),
            ("opponent's label", opponent.label),
        ]
    };
    let differing =
        traits(found).into_iter().zip(traits(wanted)).find(|(found, wanted)| found != wanted);
    differing
        .map(|((name, found), (_, wanted))| format!("its {name} is {found}, not {wanted}"))
        .unwrap_or_default()
}
