//! What an earlier run has already played of this one.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::MatchupResult;
use super::align::align;
use crate::text::{counted, grouped};

/// Adds the games in `saved` to `wanted`, whose rows are to cover `pairs`. A league may have
/// further players, whose rows stay empty.
pub fn resume(
    wanted: &mut [MatchupResult],
    pairs: impl Fn(&MatchupResult) -> Range<u64>,
    saved: &[MatchupResult],
    is_league: bool,
) -> Result<()> {
    let earlier: HashSet<&str> = saved.iter().flat_map(|row| row.key().1).collect();
    if is_league {
        check_league(wanted, saved)?;
    }
    let is_new =
        |row: &MatchupResult| is_league && row.key().1.iter().any(|label| !earlier.contains(label));
    let saved = align(&wanted.iter().filter(|row| !is_new(row)).collect::<Vec<_>>(), saved)?;
    for (wanted, saved) in wanted.iter_mut().filter(|row| !is_new(row)).zip(saved) {
        check_share(wanted, pairs(wanted), saved)?;
        // Playing again gives the reason again, or a second chance if the machine was to blame.
        if !saved.withdrawn {
            wanted.add(saved);
        }
    }
    for (index, row) in wanted.iter().enumerate().filter(|(_, row)| row.baseline.is_some()) {
        ensure!(
            row.games() == wanted[index + 1].games(),
            "the two rows of a comparison have different games"
        );
    }
    Ok(())
}

/// Fails unless every earlier player is still there, on the same side of each matchup.
fn check_league(wanted: &[MatchupResult], saved: &[MatchupResult]) -> Result<()> {
    let pairings: HashSet<[&str; 2]> = wanted.iter().map(|row| row.key().1).collect();
    let players: HashSet<&str> = pairings.iter().flatten().copied().collect();
    for [player, opponent] in saved.iter().map(|row| row.key().1) {
        if let Some(missing) = [player, opponent].into_iter().find(|label| !players.contains(label))
        {
            bail!(
                "it has {missing}, which is left out now\nname every earlier player, or start a new league with another --out"
            );
        }
        ensure!(
            !pairings.contains(&[opponent, player]),
            "it has {player} before {opponent}\nname the earlier players in their earlier order; new ones can go anywhere"
        );
    }
    Ok(())
}

fn check_share(wanted: &MatchupResult, pairs: Range<u64>, saved: &MatchupResult) -> Result<()> {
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
    Ok(())
}
