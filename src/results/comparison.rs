//! What a comparison shows, in words.

use super::MatchupResult;
use crate::referee::Divergence;
use crate::text::{counted, decimals, grouped, shortened};

/// Says which player is better, by how much, and how sure that is, if `row` has a baseline.
pub fn sentence(row: &MatchupResult) -> Option<String> {
    let baseline = row.baseline.as_ref()?;
    let (new, old, opponent, games) =
        (row.player(), &*baseline.label, row.opponent(), counted(row.games(), "game"));
    let Some((difference, interval)) = row.difference().zip(row.difference_interval()) else {
        let why = if row.withdrawn { "a player was withdrawn" } else { "no game was finished" };
        return Some(format!("{new} and {old} were not compared against {opponent}: {why}."));
    };
    let points = |share: f64| format!("{:.*}", decimals(&interval).max(2), 100.0 * share + 0.0);
    let (low, high) = (*interval.start(), *interval.end());
    if !interval.contains(&0.0) {
        let (better, worse, [lead, low, high]) = match difference > 0.0 {
            true => (new, old, [difference, low, high].map(points)),
            false => (old, new, [-difference, -high, -low].map(points)),
        };
        return Some(format!(
            "{better} is better than {worse} against {opponent}, by {lead} points (95% interval {low} to {high}, in {games} each)."
        ));
    }
    let [lead, low, high] = [difference.abs(), low, high].map(points);
    let seen = match baseline.differences.games_to_show() {
        Some(needed) => {
            let place = if difference > 0.0 { "ahead" } else { "behind" };
            format!(
                "{new} is {lead} points {place} (95% interval {low} to {high}), and about {} games would show that",
                grouped(two_digits(needed))
            )
        }
        None if baseline.differences.are_all_level() => {
            format!("they won equally often on every deal (95% interval {low} to {high} points)")
        }
        None => format!("they won equally often (95% interval {low} to {high} points)"),
    };
    Some(format!(
        "No difference between {new} and {old} against {opponent} was shown in {games} each: {seen}."
    ))
}

/// Rounds up to two significant digits.
fn two_digits(number: f64) -> u64 {
    let number = (number as u64).clamp(10, u64::MAX / 2);
    number.next_multiple_of(10u64.pow(number.ilog10() - 1))
}

/// A line for the position, and one for each player's move and what came of it.
pub fn describe(divergence: &Divergence, labels: [&str; 2]) -> String {
    let Divergence { number, position, side, moves, wins_by_force, won } = divergence;
    let mut text = format!("{side} to move on {}, in game {number}:", shortened(position, 70));
    for (index, label) in labels.into_iter().enumerate() {
        let verdict = wins_by_force.map_or("", |wins| {
            if wins[index] {
                ", which wins against perfect play,"
            } else {
                ", which loses to perfect play,"
            }
        });
        text += &match &moves[index] {
            Some(chosen) => format!(
                "\n  {label} played {chosen}{verdict} and {}",
                if won[index] { "won" } else { "lost" }
            ),
            None => format!("\n  {label} forfeited"),
        };
    }
    text
}

/// Puts the size and the density of `row` before a text about it, if it is one of a sweep.
pub fn placed(row: &MatchupResult, is_sweep: bool, text: String) -> String {
    if is_sweep { format!("At {}: {text}", row.setting.size_and_density()) } else { text }
}
