//! What a reader should know before trusting a result.

use super::{Row, group_by};
use crate::stats::{Sprt, Verdict};
use crate::text::{counted, first_few};

/// The reasons why these results, all of one game, may mean little.
pub fn of(rows: &[Row]) -> Vec<String> {
    let rated: Vec<&Row> = rows.iter().filter(|row| row.rate().is_some()).collect();
    let mut caveats = Vec::new();
    let is_even = |row: &&Row| row.sprt.is_none() && row.tally.interval().contains(&0.5);
    if let Some(matchups) = listed(rated.iter().copied().filter(is_even).collect(), rows) {
        caveats.push(format!("no difference was shown (the interval includes 50%) in {matchups}"));
    }
    if let Some(matchups) = listed(decided_by_deals(rated), rows) {
        let density = if rows[0].setting.density.is_empty() { "" } else { ", another --density" };
        caveats.push(format!(
            "nearly all pairs split in {matchups}\n\
             these deals, or the players' likeness, decide the games\n\
             try a larger --size{density}, --deal contested, or another opponent"
        ));
    }
    if rows.iter().any(|row| row.sprt.is_some_and(|sprt| sprt.has_decided(&row.tally))) {
        let caveat = "after early stopping, the win rate and its interval are biased\n\
                      to measure the difference, run a fixed number of games";
        caveats.push(caveat.into());
    }
    caveats
}

/// The rows in which 19 pairs of 20 split between two different players.
fn decided_by_deals(rows: Vec<&Row>) -> Vec<&Row> {
    let is_split =
        |row: &&Row| row.tally.pairs >= 20 && 20 * row.tally.pairs_split() >= 19 * row.tally.pairs;
    let mut settings = group_by(rows, |row| &row.setting);
    // In a tournament, two players that are alike say nothing of the deals.
    settings.retain(|rows| {
        let is_one_run = rows.iter().all(|row| row.player() == rows[0].player());
        is_one_run || rows.iter().all(is_split)
    });
    let is_mirror =
        |Row { names: [player, opponent], .. }: &Row| player.player() == opponent.player();
    settings.into_iter().flatten().filter(|row| is_split(row) && !is_mirror(row)).collect()
}

/// The outcome of a row's sequential test, in plain words.
pub fn sprt_outcome(row: &Row) -> Option<String> {
    let sprt @ Sprt { elo0, elo1 } = row.sprt.filter(|_| !row.withdrawn)?;
    let (player, opponent, games) =
        (row.player(), row.opponent(), counted(row.tally.games(), "game"));
    let outcome = match sprt.verdict(&row.tally) {
        Verdict::H1 if elo0 >= 0.0 => {
            format!("{player} is stronger than {opponent}: the test accepted H1")
        }
        Verdict::H1 => {
            format!("{player} is not {} Elo weaker than {opponent}: the test accepted H1", -elo0)
        }
        Verdict::H0 if elo1 > 0.0 => {
            format!("{player} is not {elo1} Elo stronger than {opponent}: the test accepted H0")
        }
        Verdict::H0 => format!("{player} is weaker than {opponent}: the test accepted H0"),
        Verdict::Undecided => {
            format!(
                "{player} against {opponent} needs more --games: the test, which looks every {} games, is undecided",
                2 * Sprt::PERIOD
            )
        }
    };
    let llr = sprt.llr(&row.tally);
    Some(format!(
        "{outcome} after {games} (H0: {elo0} Elo, H1: {elo1} Elo; LLR {llr:.2} of ±{:.2}).",
        Sprt::BOUND
    ))
}

/// Names the first few of `some`, with their setting if `all` has several.
fn listed(some: Vec<&Row>, all: &[Row]) -> Option<String> {
    const SHOWN: usize = 3;
    let is_sweep = all.iter().any(|row| row.setting != all[0].setting);
    let name = |row: &&Row| {
        let setting =
            if is_sweep { format!(" ({})", row.setting.size_and_density()) } else { String::new() };
        format!("{} against {}{setting}", row.player(), row.opponent())
    };
    Some(format!("{}:\n{}", some.first()?.setting.game, first_few(some.iter().map(name), SHOWN)))
}
