//! What an earlier run has already played of this one.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::MatchupResult;
use super::align::align;
use crate::stats::Tally;
use crate::text::{counted, grouped};

/// Fills in the tallies of `wanted`, whose rows are to cover `pairs`, from `saved`.
pub fn resume(
    wanted: &mut [MatchupResult],
    pairs: impl Fn(&MatchupResult) -> Range<u64>,
    saved: &[MatchupResult],
) -> Result<()> {
    let saved = align(wanted, saved)?;
    for (wanted, saved) in wanted.iter_mut().zip(saved) {
        wanted.tally = played(wanted, pairs(wanted), saved)?;
    }
    Ok(())
}

fn played(wanted: &MatchupResult, pairs: Range<u64>, saved: &MatchupResult) -> Result<Tally> {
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
        counted(saved.games(), "game")
    );
    // Playing again gives the reason again, or a second chance if the machine was to blame.
    Ok(if saved.withdrawn { Tally::default() } else { saved.tally })
}
