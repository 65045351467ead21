//! Players ranked by their matchups in one setting.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

use super::writer::{adjudicated_cell, setting_cells};
use super::{MatchupResult, PlayerId, Setting};
use crate::files::{csv_bytes, name_as_text};
use crate::grouping::group_by;
use crate::stats::ratings::{self, Rating};
use crate::stats::{Role, Tally};

/// One player's results against all others.
#[derive(Clone, Debug)]
pub struct Standing {
    pub(crate) setting: Setting,
    label: Arc<str>,
    rank: usize,
    pub(crate) rating: Option<Rating>,
    /// Its matchups that have a win rate, each from its own side, by the opponent's label.
    matchups: IndexMap<Arc<str>, Tally>,
    /// Their sum.
    pub(crate) total: Tally,
    forfeits: u64,
}

impl Standing {
    /// The player's label.
    pub fn player(&self) -> &str {
        &self.label
    }

    /// Its place, from 1. Equal ratings share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Its Elo rating, with `random` or else the mean at 0. A withdrawn player has none.
    pub fn rating(&self) -> Option<f64> {
        self.rating.map(|rating| rating.elo)
    }

    /// The 95% interval of the rating.
    pub fn rating_interval(&self) -> Option<RangeInclusive<f64>> {
        self.rating.map(Rating::interval)
    }

    /// The share of its games that it won, without those of withdrawn matchups.
    pub fn win_rate(&self) -> Option<f64> {
        self.total.win_rate()
    }

    /// The 95% interval of the win rate: the mean of the matchups' intervals. They share their
    /// deals, so their errors need not cancel.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        let (mut low, mut high) = (0.0, 0.0);
        for tally in self.matchups.values() {
            let weight = tally.pairs as f64 / self.total.pairs as f64;
            low += weight * tally.interval().start();
            high += weight * tally.interval().end();
        }
        (self.total.pairs > 0).then_some(low..=high)
    }

    /// The games that it lost by a fault, in withdrawn matchups too.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// Its results against one opponent, if it has any.
    pub(crate) fn against(&self, opponent: &Self) -> Option<&Tally> {
        self.matchups.get(&opponent.label)
    }

    /// In whole thousandths, so that rounding errors do not order equal players.
    fn strength(&self) -> Option<i64> {
        self.rating().map(|elo| (elo * 1e3).round() as i64)
    }
}

/// The standings of each setting in `rows`.
pub fn by_setting(rows: &[MatchupResult]) -> Vec<Vec<Standing>> {
    group_by(rows, |row| &row.setting).iter().map(|rows| rank(rows)).collect()
}

/// Every player in `rows`, which share a setting, best first. Those without a rating come last.
pub fn rank(rows: &[&MatchupResult]) -> Vec<Standing> {
    let mut players = IndexMap::<&str, (&PlayerId, Standing)>::new();
    let mut edges = Vec::new();
    for row in rows {
        let counts = row.rate().is_some() && row.player() != row.opponent();
        let numbers = Role::BOTH.map(|role| {
            let (id, tally) = (&row.players[role], row.tally.seen_by(role));
            let entry = players.entry(&id.label);
            let number = entry.index();
            let (_, standing) = entry.or_insert_with(|| (id, unranked(&row.setting, id)));
            standing.forfeits += tally.own_forfeits();
            if counts {
                *standing.matchups.entry(row.players[!role].label.clone()).or_default() += tally;
                standing.total += tally;
            }
            number
        });
        edges.extend(counts.then_some((numbers, row.tally)));
    }
    let find = |test: fn(&PlayerId) -> bool| players.values().position(|(id, _)| test(id));
    let anchor = find(|id| &*id.typed == "random").or(find(PlayerId::is_random));
    let ratings = ratings::fit(players.len(), &edges, anchor);
    let rated = players
        .into_values()
        .zip(ratings)
        .map(|((_, standing), rating)| Standing { rating, ..standing });
    let mut standings: Vec<Standing> = rated.collect();
    standings.sort_by_key(|standing| Reverse(standing.strength()));
    let mut rank = 1;
    for equals in standings.chunk_by_mut(|a, b| a.strength() == b.strength()) {
        equals.iter_mut().for_each(|standing| standing.rank = rank);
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
    }
}

/// The standings of each setting in `rows`, as CSV.
pub fn to_csv(rows: &[MatchupResult]) -> Vec<u8> {
    let (column, adjudicated) = adjudicated_cell(rows[0].adjudicated);
    let columns =
        "rank player rating rating_low rating_high games wins win_rate forfeits".split(' ');
    let header = setting_cells(&rows[0].setting)
        .map(|(name, _)| name)
        .into_iter()
        .chain(columns)
        .chain(adjudicated.is_some().then_some(column));
    let lines = by_setting(rows)
        .into_iter()
        .flatten()
        .map(|standing| [cells(&standing), Vec::from_iter(adjudicated.clone())].concat());
    csv_bytes([header.map(String::from).collect()].into_iter().chain(lines))
}

fn cells(Standing { setting, label, rank, rating, total, forfeits, .. }: &Standing) -> Vec<String> {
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
