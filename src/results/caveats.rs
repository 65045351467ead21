//! What a reader should know before trusting a result.

use std::collections::HashSet;

use super::{MatchupResult, Status};
use crate::grouping::group_by;
use crate::referee::GAMES_PER_START;
use crate::stats::{Role, Sprt, Tally, Verdict};
use crate::text::{counted, first_few, grouped};

/// The reasons why these results, all of one game, may mean little.
pub fn of(rows: &[&MatchupResult]) -> Vec<String> {
    let rated: Vec<&MatchupResult> =
        rows.iter().copied().filter(|row| row.rate().is_some()).collect();
    let mut caveats = Vec::new();
    // A comparison asks about the difference between its rows, and not about either's lead.
    let is_comparison = rows.iter().any(|row| row.baseline.is_some());
    let is_even = |row: &&MatchupResult| {
        !is_comparison && row.sprt.is_none() && row.tally.interval().contains(&0.5)
    };
    if let Some(matchups) = listed(rated.iter().copied().filter(is_even).collect(), rows) {
        caveats.push(format!("no difference was shown (the interval includes 50%) in {matchups}"));
    }
    if let Some(matchups) = listed(decided_by_deals(rated), rows) {
        let density = if rows[0].setting.density.is_none() { "" } else { ", another --density" };
        caveats.push(format!(
            "nearly all pairs split in {matchups}\n\
             these deals, or the players' likeness, decide the games\n\
             try a larger --size{density}, --deal contested, or another opponent"
        ));
    }
    if rows.iter().any(|row| row.is_decided()) {
        let caveat = "after early stopping, the win rate and its interval are biased\n\
                      to measure the difference, run a fixed number of games";
        caveats.push(caveat.into());
    }
    caveats
}

/// Those caveats, and what a run says as it goes: for a reader who has only its file.
pub fn of_stored(rows: &[&MatchupResult]) -> Vec<String> {
    let mut caveats =
        Vec::from_iter(rows.iter().find_map(|row| of_starts(row.start_count?, row.total_games)));
    let stopped: HashSet<_> =
        rows.iter().filter(|row| row.is_decided()).filter_map(|row| row.baseline_key()).collect();
    let those = |test: &dyn Fn(&MatchupResult) -> bool| {
        listed(rows.iter().copied().filter(|row| test(row)).collect(), rows)
    };
    if let Some(matchups) = those(&|row| {
        row.status() == Status::Partial && !row.is_decided() && !stopped.contains(&row.key())
    }) {
        caveats.push(format!(
            "the results are partial, from a shard or an interrupted run, in {matchups}\n\
             `gauntlet merge` joins shards, and --resume finishes a run"
        ));
    }
    caveats.extend(
        those(&|row| row.withdrawn).map(|matchups| format!("a player was withdrawn in {matchups}")),
    );
    let sides = rows
        .iter()
        .flat_map(|row| Role::BOTH.map(|role| (&row.players[role].label, row.tally.seen_by(role))));
    for sides in group_by(sides, |(label, _)| *label) {
        let total: Tally = sides.iter().map(|(_, tally)| *tally).sum();
        caveats.extend(of_forfeits(sides[0].0, total.own_forfeits(), total.games()));
    }
    [caveats, of(rows)].concat()
}

/// Says that a player forfeited, if it did.
pub fn of_forfeits(label: &str, forfeits: u64, games: u64) -> Option<String> {
    (forfeits > 0)
        .then(|| format!("{label} forfeited {} of {}", grouped(forfeits), counted(games, "game")))
}

/// Says so unless `games` make exactly one pass through this many listed starts.
pub fn of_starts(start_count: u64, games: u64) -> Option<String> {
    let pass = GAMES_PER_START * start_count;
    if games > pass {
        let caveat = "--games goes round --starts more than once\n\
                      without randomness in the players, repeats add nothing but false precision";
        return Some(caveat.into());
    }
    let [used, all] = [games.div_ceil(GAMES_PER_START), start_count].map(grouped);
    (games < pass).then(|| {
        format!("the games reach only the first {used} of the {all} positions in --starts\n--games {pass} uses them all")
    })
}

/// The rows in which 19 pairs of 20 split between two different players.
fn decided_by_deals(rows: Vec<&MatchupResult>) -> Vec<&MatchupResult> {
    let is_split = |row: &&MatchupResult| {
        row.tally.pairs >= 20 && 20 * row.tally.pairs_split() >= 19 * row.tally.pairs
    };
    let mut settings = group_by(rows, |row| &row.setting);
    // In a tournament, two players that are alike say nothing of the deals.
    settings.retain(|rows| {
        let is_one_run = rows.iter().all(|row| row.player() == rows[0].player());
        is_one_run || rows.iter().all(is_split)
    });
    let is_mirror = |MatchupResult { players: [player, opponent], .. }: &MatchupResult| {
        player.is_same_player(opponent)
    };
    settings.into_iter().flatten().filter(|row| is_split(row) && !is_mirror(row)).collect()
}

/// The outcome of a row's sequential test, in plain words.
pub fn sprt_outcome(row: &MatchupResult) -> Option<String> {
    let (sprt @ Sprt { low, high, .. }, verdict) =
        row.sprt.zip(row.verdict()).filter(|_| !row.withdrawn)?;
    let (player, other, games) =
        (row.player(), row.baseline().unwrap_or(row.opponent()), counted(row.games(), "game"));
    let outcome = match verdict {
        Verdict::H1 if low >= 0.0 => {
            format!("{player} is stronger than {other}: the test accepted H1")
        }
        Verdict::H1 => format!(
            "{player} is not {} weaker than {other}: the test accepted H1",
            sprt.in_words(-low)
        ),
        Verdict::H0 if high > 0.0 => format!(
            "{player} is not {} stronger than {other}: the test accepted H0",
            sprt.in_words(high)
        ),
        Verdict::H0 => format!("{player} is weaker than {other}: the test accepted H0"),
        Verdict::Undecided => format!(
            "{player} against {other} needs more --games: the test, which looks every {} games, is undecided",
            2 * Sprt::PERIOD
        ),
    };
    let ([h0, h1], llr) =
        ([low, high].map(|lead| sprt.in_words(lead)), sprt.llr(&row.pair_counts()));
    Some(format!(
        "{outcome} after {games} (H0: {h0}, H1: {h1}; LLR {llr:.2} of ±{:.2}).",
        Sprt::BOUND
    ))
}

/// Names the first few of `some`, with their setting if `all` has several.
fn listed(some: Vec<&MatchupResult>, all: &[&MatchupResult]) -> Option<String> {
    const SHOWN: usize = 3;
    let is_sweep = all.iter().any(|row| row.setting != all[0].setting);
    let name = |row: &&MatchupResult| {
        let setting =
            if is_sweep { format!(" ({})", row.setting.size_and_density()) } else { String::new() };
        format!("{} against {}{setting}", row.player(), row.opponent())
    };
    Some(format!("{}:\n{}", some.first()?.setting.game, first_few(some.iter().map(name), SHOWN)))
}
