//! What each section of the report shows, in a sentence or two.

use crate::results::comparison::{Comparison, Findings};
use crate::results::{MatchupResult, Standing, Sweep};
use crate::text::{counted, decimals, escape_controls, percent, percent_range};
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
    let is_clear = match (best.rating_interval(), second.rating_interval()) {
        (Some(best), Some(second)) => best.start() > second.end(),
        _ => false,
    };
    format!(
        "At {game}, {} has the highest rating of the {}, {} {}.",
        best.player(),
        counted(standings.len() as u64, "player"),
        if is_clear { "clearly ahead of" } else { "but its interval overlaps that of" },
        second.player()
    )
}

/// What the comparisons show as a whole. A lone comparison comes with both of its win rates.
pub fn of_comparisons(findings: &Findings, first: Comparison) -> String {
    findings.summary().unwrap_or_else(|| with_rates(findings, first).join(" "))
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

/// How many candidates a search has tried, and the range of their win rates.
pub fn of_search(trace: &Trace) -> String {
    let count = counted(trace.candidates.len() as u64, "candidate");
    let mut rated: Vec<_> =
        trace.candidates.iter().filter_map(|one| Some((one.win_rate()?, &one.player))).collect();
    rated.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (Some(&(lowest, _)), Some(&(highest, leader))) = (rated.first(), rated.last()) else {
        return format!("The search tried {count}, and none could play.");
    };
    format!(
        "The search tried {count}, which won from {} to {} of their games. The highest rate, that \
         of {}, is partly luck: only the closing comparison of `tune` shows a gain.",
        percent(lowest, 1),
        percent(highest, 1),
        escape_controls(leader)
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
