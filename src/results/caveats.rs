//! What a reader should know before trusting a result.

use std::collections::HashSet;
use std::time::Duration;

use indexmap::{IndexMap, IndexSet};

use super::{MatchupResult, Nature, Status, long_seeds};
use crate::referee::GAMES_PER_START;
use crate::results::stats::{Role, Sprt, Tally, Verdict};
use crate::text::group_by;
use crate::text::{counted, first_few, grouped};

/// Below this time a move, the round trip to a program can be much of what `--timings` measures.
const QUICK_MOVE: Duration = Duration::from_micros(100);

/// Returns warnings about results that may mean little. All the rows must be of one game.
pub fn of(rows: &[&MatchupResult]) -> Vec<String> {
    let rated: Vec<&MatchupResult> =
        rows.iter().copied().filter(|row| row.rate().is_some()).collect();
    let mut caveats = Vec::new();

    // In a comparison only the difference between the two rows matters, so a win rate near 50%
    // needs no warning.
    let is_comparison = rows.iter().any(|row| row.baseline.is_some());
    let is_even = |row: &MatchupResult| {
        !is_comparison && row.sprt.is_none() && row.tally.interval().contains(&0.5)
    };
    if let Some(matchups) = name_matchups(&filtered(&rated, is_even), rows) {
        caveats.push(format!("no difference was shown (the interval includes 50%) in {matchups}"));
    }

    if let Some(matchups) = name_matchups(&decided_by_deals(rated), rows) {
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
    caveats.extend(of_quick_programs(rows));
    caveats
}

/// Warns that the times of quick programs say little about their thinking.
fn of_quick_programs(rows: &[&MatchupResult]) -> Option<String> {
    let mut labels = IndexSet::new();
    for (row, role) in rows.iter().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
        let Some(timing) = &row.details.timings[role] else { continue };
        if row.players[role].is_program() && timing.median < QUICK_MOVE {
            labels.insert(&*row.players[role].label);
        }
    }
    if labels.is_empty() {
        return None;
    }
    Some(format!(
        "the times of {} include the round trip to a program, which can be most of so quick a move\n\
         to compare speeds, use `gauntlet bench`",
        Vec::from_iter(labels).join(", ")
    ))
}

/// Returns the warnings for results that were read from a file: those of [`of`], and those that the
/// run printed while it played.
pub fn of_stored(rows: &[&MatchupResult]) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(caveat) = rows.iter().find_map(|row| of_starts(row.start_count?, row.total_games)) {
        caveats.push(caveat);
    }

    // A sequential test ends both rows of a comparison early, which does not make them unfinished.
    let baselines_stopped_by_test: HashSet<_> =
        rows.iter().filter(|row| row.is_decided()).filter_map(|row| row.baseline_key()).collect();
    let unfinished = filtered(rows, |row| {
        row.status() == Status::Partial
            && !row.is_decided()
            && !baselines_stopped_by_test.contains(&row.key())
    });
    if let Some(matchups) = name_matchups(&unfinished, rows) {
        caveats.push(format!(
            "the results are partial, from a shard or an interrupted run, in {matchups}\n\
             `gauntlet merge` joins shards, and --resume finishes a run"
        ));
    }
    if let Some(matchups) = name_matchups(&filtered(rows, |row| row.withdrawn), rows) {
        caveats.push(format!("a player was withdrawn in {matchups}"));
    }

    caveats.extend(of_nature(rows.iter().copied(), Nature::Remembers));
    caveats.extend(forfeit_caveats(rows));
    caveats.extend(hidden_forfeit_caveats(rows));
    if rows.iter().any(|row| long_seeds::may_be_rounded(row.setting.seed)) {
        caveats.push(format!(
            "the seed is long and ends in 0, so it may not be the one that was played\n{}",
            long_seeds::WARNING
        ));
    }
    caveats.extend(of(rows));
    caveats
}

/// Explains what follows for the players that have this nature, if any have.
pub fn of_nature<'a>(
    rows: impl IntoIterator<Item = &'a MatchupResult>,
    nature: Nature,
) -> Option<String> {
    let seats = rows.into_iter().flat_map(|row| row.players.iter().zip(row.natures));
    let labels: IndexSet<&str> =
        seats.filter(|(_, own)| *own == nature).map(|(player, _)| &*player.label).collect();
    match &Vec::from_iter(labels)[..] {
        [] => None,
        [only] => nature.explanation(only),
        several => nature.explanation(&format!("each of {}", several.join(", "))),
    }
}

/// Returns a warning for each player that forfeited, with its total over all the rows.
fn forfeit_caveats(rows: &[&MatchupResult]) -> Vec<String> {
    let mut totals = IndexMap::<&str, Tally>::new();
    for row in rows {
        for role in Role::BOTH {
            *totals.entry(&row.players[role].label).or_default() += row.tally.seen_by(role);
        }
    }
    totals
        .iter()
        .filter_map(|(label, total)| of_forfeits(label, total.own_forfeits(), total.games()))
        .collect()
}

/// Returns a warning for each player that has a forfeit which adjudication hides.
fn hidden_forfeit_caveats(rows: &[&MatchupResult]) -> Vec<String> {
    let mut caveats = Vec::new();
    let mut reported = HashSet::new();
    for row in rows {
        for (player, hidden_forfeit) in row.players.iter().zip(row.hidden_forfeits) {
            let Some(number) = hidden_forfeit else { continue };
            let is_first_for_player = reported.insert(&player.label);
            if is_first_for_player {
                caveats.push(format!("{}\n{PLAY_OUT}", of_hidden_forfeit(&player.label, number)));
            }
        }
    }
    caveats
}

/// Says how many games a player forfeited, or returns `None` if it forfeited none.
pub fn of_forfeits(label: &str, forfeits: u64, games: u64) -> Option<String> {
    if forfeits == 0 {
        return None;
    }
    Some(format!("{label} forfeited {} of {}", grouped(forfeits), counted(games, "game")))
}

/// What to do about a forfeit that adjudication hides.
pub const PLAY_OUT: &str = "mend that, or add --no-adjudicate to count such games";

/// Says that a player forfeits game `number` when the game is played past the point of
/// adjudication.
pub fn of_hidden_forfeit(label: &str, number: u64) -> String {
    format!("adjudication hides a fault of {label}: played to its end, it forfeits game {number}")
}

/// Returns a warning unless `games` make exactly one pass through `start_count` listed starts.
pub fn of_starts(start_count: u64, games: u64) -> Option<String> {
    let pass = GAMES_PER_START * start_count;
    if games > pass {
        let caveat = "--games goes round --starts more than once\n\
                      without randomness in the players, repeats add nothing but false precision";
        return Some(caveat.into());
    }
    if games < pass {
        let used = grouped(games.div_ceil(GAMES_PER_START));
        let all = grouped(start_count);
        return Some(format!(
            "the games reach only the first {used} of the {all} positions in --starts\n\
             --games {pass} uses them all"
        ));
    }
    None
}

/// Returns the rows in which each player won one game of at least 95% of the pairs, which suggests
/// that the deal decides the winner. A player against itself is left out.
fn decided_by_deals(rows: Vec<&MatchupResult>) -> Vec<&MatchupResult> {
    let is_split = |row: &&MatchupResult| {
        row.tally.pairs >= 20 && 20 * row.tally.pairs_split() >= 19 * row.tally.pairs
    };

    let mut settings = group_by(rows, |row| &row.setting);
    // In a tournament, split pairs in only some matchups mean that those players are alike, and say
    // nothing about the deals.
    settings.retain(|rows| {
        let is_one_run = rows.iter().all(|row| row.player() == rows[0].player());
        is_one_run || rows.iter().all(is_split)
    });

    let is_mirror = |row: &MatchupResult| {
        row.players[Role::Player].is_same_player(&row.players[Role::Opponent])
    };
    settings.into_iter().flatten().filter(|row| is_split(row) && !is_mirror(row)).collect()
}

/// The outcome of a row's sequential test, in plain words.
pub fn sprt_outcome(row: &MatchupResult) -> Option<String> {
    sprt_sentence(row, !row.has_hidden_forfeit() && row.player_that_remembers().is_none())
}

/// Says which hypothesis a row's sequential test accepted. If `is_trusted`, the sentence also says
/// what that means for the players.
pub(super) fn sprt_sentence(row: &MatchupResult, is_trusted: bool) -> Option<String> {
    if row.withdrawn {
        return None;
    }
    let sprt = row.sprt?;
    let verdict = row.verdict()?;
    let Sprt { low, high, .. } = sprt;
    let player = row.player();
    let other = row.baseline().unwrap_or(row.opponent());

    let outcome = match verdict {
        Verdict::H0 | Verdict::H1 if !is_trusted => {
            format!("The test of {player} against {other} accepted {}", verdict.name())
        }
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
            "{player} against {other} needs more --games: the test, which looks every {} games, \
             is undecided",
            2 * Sprt::PERIOD
        ),
    };

    let games = counted(row.games(), "game");
    let h0 = sprt.in_words(low);
    let h1 = sprt.in_words(high);
    let llr = sprt.llr(&row.pair_counts());
    Some(format!(
        "{outcome} after {games} (H0: {h0}, H1: {h1}; LLR {llr:.2} of ±{:.2}).",
        Sprt::BOUND
    ))
}

/// Names the game and the first few matchups of `some`, or returns `None` if `some` is empty. Each
/// name includes the size and density if the rows of `all` have several settings.
fn name_matchups(some: &[&MatchupResult], all: &[&MatchupResult]) -> Option<String> {
    const SHOWN: usize = 3;
    let game = &some.first()?.setting.game;
    let is_sweep = all.iter().any(|row| row.setting != all[0].setting);
    let name = |row: &&MatchupResult| {
        let setting =
            if is_sweep { format!(" ({})", row.setting.size_and_density()) } else { String::new() };
        format!("{} against {}{setting}", row.player(), row.opponent())
    };
    Some(format!("{game}:\n{}", first_few(some.iter().map(name), SHOWN)))
}

/// Returns the rows that pass `test`.
fn filtered<'a>(
    rows: &[&'a MatchupResult],
    test: impl Fn(&MatchupResult) -> bool,
) -> Vec<&'a MatchupResult> {
    rows.iter().copied().filter(|row| test(row)).collect()
}
