//! Players ranked by their matchups in one setting.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

use super::writer::{adjudicated_cell, setting_cells};
use super::{MatchupResult, PlayerId, Setting};
use crate::files::{csv_bytes, name_as_text};
use crate::results::stats::ratings::{self, Rating};
use crate::results::stats::{Role, Tally, Timing};
use crate::text::group_by;

/// The columns of a standings file that follow those of the setting.
const STANDING_COLUMNS: [&str; 9] = [
    "rank",
    "player",
    "rating",
    "rating_low",
    "rating_high",
    "games",
    "wins",
    "win_rate",
    "forfeits",
];

/// One player's results against all others.
#[derive(Clone, Debug)]
pub struct Standing {
    pub(crate) setting: Setting,
    label: Arc<str>,
    rank: usize,
    pub(crate) rating: Option<Rating>,
    /// The player's tally against each opponent, by label. Matchups without a win rate are left
    /// out.
    matchups: IndexMap<Arc<str>, Tally>,
    /// The sum of `matchups`.
    pub(crate) total: Tally,
    forfeits: u64,
    timing: Option<Timing>,
}

impl Standing {
    /// The player's label.
    pub fn player(&self) -> &str {
        &self.label
    }

    /// The setting in which the player was ranked.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The player's place, counted from 1. Players with equal ratings share a place.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The player's Elo rating. `random` is rated 0, or the mean rating is 0 if `random` did not
    /// play. A withdrawn player has no rating.
    pub fn rating(&self) -> Option<f64> {
        self.rating.map(|rating| rating.elo)
    }

    /// The 95% interval of the rating.
    pub fn rating_interval(&self) -> Option<RangeInclusive<f64>> {
        self.rating.map(Rating::interval)
    }

    /// The share of games that the player won, not counting withdrawn matchups.
    pub fn win_rate(&self) -> Option<f64> {
        self.total.win_rate()
    }

    /// The 95% interval of the win rate. It is the weighted mean of the matchups' intervals,
    /// because the matchups share their deals and their errors may therefore be correlated.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        if self.total.pairs == 0 {
            return None;
        }
        let mut low = 0.0;
        let mut high = 0.0;
        for tally in self.matchups.values() {
            let weight = tally.pairs as f64 / self.total.pairs as f64;
            low += weight * tally.interval().start();
            high += weight * tally.interval().end();
        }
        Some(low..=high)
    }

    /// The games that the player lost by a fault, including those in withdrawn matchups.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The player's time for a move, if [`timings`](crate::Tournament::timings) were taken.
    pub fn timing(&self) -> Option<Timing> {
        self.timing
    }

    /// The player's tally against one opponent, if they have a win rate against each other.
    pub(crate) fn against(&self, opponent: &Self) -> Option<&Tally> {
        self.matchups.get(&opponent.label)
    }

    /// The rating in whole thousandths of a point, so that rounding errors do not separate equal
    /// players.
    fn strength(&self) -> Option<i64> {
        self.rating().map(|elo| (elo * 1e3).round() as i64)
    }
}

/// The standings of each setting in `rows`.
pub fn by_setting(rows: &[MatchupResult]) -> Vec<Vec<Standing>> {
    group_by(rows, |row| &row.setting).iter().map(|rows| rank(rows)).collect()
}

/// Ranks every player in `rows`, best first. The rows must share a setting. Players without a
/// rating come last.
pub fn rank(rows: &[&MatchupResult]) -> Vec<Standing> {
    let mut players = IndexMap::<&str, (&PlayerId, Standing)>::new();
    let mut rated_matchups = Vec::new();
    for row in rows {
        let is_rated = row.rate().is_some() && row.player() != row.opponent();
        let mut indices = [0; 2];
        for role in Role::BOTH {
            let id = &row.players[role];
            let tally = row.tally.seen_by(role);
            let entry = players.entry(&id.label);
            indices[role] = entry.index();
            let (_, standing) = entry.or_insert_with(|| (id, unranked(&row.setting, id)));
            standing.forfeits += tally.own_forfeits();
            standing.timing = standing.timing.or(row.details.timings[role].as_deref().copied());
            if is_rated {
                *standing.matchups.entry(row.players[!role].label.clone()).or_default() += tally;
                standing.total += tally;
            }
        }
        if is_rated {
            rated_matchups.push((indices, row.tally));
        }
    }

    // The anchor is rated 0. Plain `random` is preferred to an alias or a relabelled copy of it.
    let find = |test: fn(&PlayerId) -> bool| players.values().position(|(id, _)| test(id));
    let anchor = find(|id| &*id.typed == "random").or(find(PlayerId::is_random));
    let ratings = ratings::fit(players.len(), &rated_matchups, anchor);

    let mut standings = Vec::new();
    for ((_, standing), rating) in players.into_values().zip(ratings) {
        standings.push(Standing { rating, ..standing });
    }
    standings.sort_by_key(|standing| Reverse(standing.strength()));
    let mut rank = 1;
    for equals in standings.chunk_by_mut(|a, b| a.strength() == b.strength()) {
        for standing in equals.iter_mut() {
            standing.rank = rank;
        }
        rank += equals.len();
    }
    standings
}

fn unranked(setting: &Setting, player: &PlayerId) -> Standing {
    Standing {
        setting: setting.clone(),
        label: player.label.clone(),
        rank: 0,
        rating: None,
        matchups: IndexMap::new(),
        total: Tally::default(),
        forfeits: 0,
        timing: None,
    }
}

/// The standings of each setting in `rows`, as CSV.
pub fn to_csv(rows: &[MatchupResult]) -> Vec<u8> {
    let (adjudicated_column, adjudicated) = adjudicated_cell(rows[0].adjudicated);
    let mut header = setting_cells(&rows[0].setting).map(|(name, _)| name.to_owned()).to_vec();
    header.extend(STANDING_COLUMNS.map(String::from));
    if adjudicated.is_some() {
        header.push(adjudicated_column.into());
    }

    let mut lines = vec![header];
    for standing in by_setting(rows).iter().flatten() {
        let mut line = cells(standing);
        if let Some(cell) = &adjudicated {
            line.push(cell.clone());
        }
        lines.push(line);
    }
    csv_bytes(lines)
}

fn cells(standing: &Standing) -> Vec<String> {
    let Standing { setting, label, rank, rating, total, forfeits, .. } = standing;
    let elos = rating.map(|rating| {
        [rating.elo, *rating.interval().start(), *rating.interval().end()].map(|end| elo(end, 2))
    });
    let [rating, low, high] = elos.unwrap_or_default();
    let rate = total.win_rate().map(|rate| format!("{rate:.6}")).unwrap_or_default();
    let [games, wins, forfeits] =
        [total.games(), total.wins(), *forfeits].map(|count| count.to_string());
    let own = [
        rank.to_string(),
        name_as_text(label).into(),
        rating,
        low,
        high,
        games,
        wins,
        rate,
        forfeits,
    ];
    setting_cells(setting).into_iter().map(|(_, cell)| cell).chain(own).collect()
}

/// Formats Elo points with the given number of decimals.
pub fn elo(points: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    // Adding 0.0 turns -0.0 into 0.0, which is printed without a sign.
    format!("{:.decimals$}", (points * scale).round() / scale + 0.0)
}

/// Formats a rating as `215 ±6`, or as just `0` for the player that anchors the scale.
pub fn rating_in_words(rating: Rating) -> String {
    match rating.margin {
        0.0 => elo(rating.elo, 0),
        margin => {
            let decimals = (-margin.log10()).ceil().clamp(0.0, 3.0) as usize;
            format!("{} ±{}", elo(rating.elo, decimals), elo(margin, decimals))
        }
    }
}
