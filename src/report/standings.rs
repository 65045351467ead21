//! Players ranked by their matchups in one setting.

use super::results::setting_cells;
use super::{Name, Row};
use crate::files::{as_text, csv_bytes};
use crate::stats::ratings::{self, Meeting, Rating};
use crate::stats::{Interval, Tally};

/// One player's results against all others.
pub struct Standing<'a> {
    pub label: &'a str,
    pub rating: Option<Rating>,
    /// Its matchups that have a win rate, each from its own side, with the opponent's label.
    pub matchups: Vec<(&'a str, Tally)>,
    pub total: Tally,
}

impl Standing<'_> {
    /// The mean of the matchups' intervals. They share their deals, so their errors need not cancel.
    pub fn interval(&self) -> Option<Interval> {
        let (mut low, mut high) = (0.0, 0.0);
        for (_, tally) in &self.matchups {
            let weight = tally.pairs as f64 / self.total.pairs as f64;
            low += weight * tally.interval().start();
            high += weight * tally.interval().end();
        }
        (self.total.pairs > 0).then_some(low..=high)
    }

    /// Its results against one opponent, if it has any.
    pub fn against(&self, opponent: &str) -> Option<&Tally> {
        self.matchups.iter().find(|(label, _)| *label == opponent).map(|(_, tally)| tally)
    }
}

/// Every player in `rows`, best first. Those without a rating come last.
pub fn rank(rows: &[Row]) -> Vec<Standing<'_>> {
    let by_label = super::group_by(rows.iter().flat_map(|row| &row.names), |name| &name.label);
    let names: Vec<&Name> = by_label.iter().map(|names| names[0]).collect();
    let number =
        |name: &Name| names.iter().position(|known| known.label == name.label).unwrap_or_default();
    let counted = rows.iter().filter(|row| row.rate().is_some() && row.player() != row.opponent());
    let meetings: Vec<_> =
        counted.map(|row| (row.names.each_ref().map(number), row.tally)).collect();
    let by_spec = names.iter().position(|name| name.spec == "random");
    let anchor = by_spec.or(names.iter().position(|name| name.player() == "random"));

    let mut standings = Vec::new();
    for (own, rating) in ratings::fit(names.len(), &meetings, anchor).into_iter().enumerate() {
        let from_own_side = |&([a, b], tally): &Meeting| match own {
            _ if own == a => Some((&*names[b].label, tally)),
            _ if own == b => Some((&*names[a].label, tally.reversed())),
            _ => None,
        };
        let matchups: Vec<_> = meetings.iter().filter_map(from_own_side).collect();
        let total = matchups.iter().map(|(_, tally)| *tally).sum();
        standings.push(Standing { label: &names[own].label, rating, matchups, total });
    }
    // Whole thousandths, so that rounding errors do not order equal players.
    standings.sort_by_key(|standing| {
        std::cmp::Reverse(standing.rating.map(|rating| (rating.elo * 1e3).round() as i64))
    });
    standings
}

/// The standings of each setting in `rows`, as CSV.
pub fn to_csv(rows: &[Row]) -> Vec<u8> {
    let columns =
        "rank player rating rating_low rating_high games wins win_rate forfeits".split(' ');
    let header = setting_cells(&rows[0].setting).map(|(name, _)| name).into_iter().chain(columns);
    let mut lines: Vec<Vec<String>> = vec![header.map(String::from).collect()];
    for rows in rows.chunk_by(|a, b| a.setting == b.setting) {
        for (rank, standing) in (1..).zip(rank(rows)) {
            let setting = setting_cells(&rows[0].setting).map(|(_, cell)| cell);
            lines.push(setting.into_iter().chain(cells(rank, &standing)).collect());
        }
    }
    csv_bytes(lines)
}

fn cells(rank: usize, Standing { label, rating, total, .. }: &Standing) -> [String; 9] {
    let elos = rating.map(|rating| {
        [rating.elo, *rating.interval().start(), *rating.interval().end()].map(|end| elo(end, 2))
    });
    let [rating, low, high] = elos.unwrap_or_default();
    let rate = total.win_rate().map(|rate| format!("{rate:.6}")).unwrap_or_default();
    let [games, wins, forfeits] =
        [total.games(), total.wins(), total.own_forfeits()].map(|count| count.to_string());
    [rank.to_string(), as_text(label).into(), rating, low, high, games, wins, rate, forfeits]
}

/// Writes Elo points, and never `-0`.
pub fn elo(points: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}", (points * scale).round() / scale + 0.0)
}

/// Writes `215 ±6`, or just `0` for the anchor.
pub fn rating_in_words(rating: Rating) -> String {
    match rating.margin {
        0.0 => elo(rating.elo, 0),
        margin => {
            let decimals = (-margin.log10()).ceil().clamp(0.0, 3.0) as usize;
            format!("{} ±{}", elo(rating.elo, decimals), elo(margin, decimals))
        }
    }
}
