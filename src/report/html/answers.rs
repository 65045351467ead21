//! What each section of the report shows, in a sentence or two.

use crate::report::tables;
use crate::results::comparison::{Comparison, Findings};
use crate::results::{MatchupResult, Standing, Sweep};
use crate::text::{counted, decimals, group_by, percent, percent_range};
use crate::tournament::tune::Trace;

/// The result of a lone matchup, or who leads a league.
pub fn of_setting(rows: &[&MatchupResult], standings: &[Standing]) -> String {
    let game = &rows[0].setting.game;
    if let [row] = rows
        && let Some((rate, interval)) = row.rate()
    {
        return format!(
            "At {game}, {} won {} of {} against {} (95% interval {}).",
            row.player(),
            percent(rate, decimals(&interval)),
            counted(row.games(), "game"),
            row.opponent(),
            percent_range(&interval)
        );
    }
    let [best, second, ..] = standings else {
        return format!("At {game}, no matchup has a win rate.");
    };
    if let Some(label) = rows.iter().find_map(|row| row.player_that_remembers()) {
        return format!(
            "At {game}, {} has the highest rating, but {label} remembers earlier games, so the \
             intervals may be too narrow.",
            best.player()
        );
    }
    let leader = format!(
        "At {game}, {} has the highest rating of the {}",
        best.player(),
        counted(standings.len() as u64, "player")
    );
    let next = second.player();
    // Ratings share the error of their anchor, so two players are told apart by their own games.
    let Some((tally, rate)) = best.against(second).and_then(|it| Some((it, it.win_rate()?))) else {
        return format!("{leader}, but has no games against the next, {next}.");
    };
    let interval = tally.interval();
    let standing = if *interval.start() > 0.5 {
        "and is clearly ahead of"
    } else if *interval.end() < 0.5 {
        "but is behind"
    } else {
        "but is not shown to be ahead of"
    };
    format!(
        "{leader}, {standing} the next, {next}: it won {} of their {} (95% interval {}).",
        percent(rate, decimals(&interval)),
        counted(tally.games(), "game"),
        percent_range(&interval)
    )
}

/// What the comparisons show as a whole. A lone comparison comes with both of its win rates.
pub fn of_comparisons(findings: &Findings, comparisons: &[Comparison]) -> String {
    let Some(summary) = findings.summary() else {
        return with_rates(findings, comparisons[0]).join(" ");
    };
    let mut leads: Vec<_> =
        comparisons.iter().filter_map(|one| Some((one.new.lead()?.mean, one.new))).collect();
    leads.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [least, most] = [leads[0], leads[leads.len() - 1]].map(|(_, row)| tables::difference(row));
    format!(
        "{summary} The difference for {} is from {least} to {most} percentage points of win rate.",
        comparisons[0].new.player()
    )
}

/// The sentences about one comparison, and then the two win rates that it is between.
pub fn with_rates(findings: &Findings, comparison: Comparison) -> Vec<String> {
    let mut sentences = findings.sentences(comparison);
    if let [Some(new), Some(old)] = comparison.rows().map(MatchupResult::win_rate) {
        sentences[0] += &format!(
            " In these games {} won {}, and {} won {}.",
            comparison.new.player(),
            percent(new, 2),
            comparison.old.player(),
            percent(old, 2)
        );
    }
    sentences
}

/// What `tune` said at the end of a search, or else that the trace has no answer.
pub fn of_search(trace: &Trace) -> String {
    if let Some(conclusion) = trace.conclusion.as_ref().filter(|it| !it.answer.is_empty()) {
        return conclusion.answer.clone();
    }
    let candidates = group_by(&trace.candidates, |one| (one.round, &one.player));
    format!(
        "The search tried {}. Its trace has no closing comparison, so it shows no gain and names no \
         player: `tune --resume` adds that.",
        counted(candidates.len() as u64, "candidate")
    )
}

/// The range of a matchup's win rates over its sizes and densities.
pub fn of_sweep(sweep: &Sweep) -> String {
    let (player, opponent) = (sweep.rows[0].player(), sweep.rows[0].opponent());
    let highest = sweep.rows.iter().filter_map(|row| row.win_rate()).fold(0.0, f64::max);
    match sweep.hardest().and_then(|row| Some((row, row.win_rate()?))) {
        Some((hardest, lowest)) => format!(
            "Against {opponent}, {player} won from {} to {} of its games, and least at {}.",
            percent(lowest, 1),
            percent(highest, 1),
            hardest.setting.size_and_density()
        ),
        None => format!("{player} has no win rate against {opponent}."),
    }
}
