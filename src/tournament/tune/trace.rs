//! Every candidate of a search with its counts, and what the search concluded.

use indexmap::{IndexMap, IndexSet};

use crate::results::Fingerprint;
use crate::results::stats::{Interval, LuckSums};

/// One player of one round, and how it did against one opponent.
#[derive(Clone, Default)]
pub struct Candidate {
    /// Counted from 0.
    pub round: u64,
    /// The search's whole budget when the round was played. Version 3 did not record it.
    pub budget: Option<u64>,
    /// The player, as it would be typed.
    pub player: String,
    /// Its value of each parameter.
    pub arguments: Vec<String>,
    /// The opponent's spec. It is empty in a trace of version 3, which had only one.
    pub opponent: String,
    pub games: u64,
    pub wins: u64,
    pub forfeits: u64,
    pub is_withdrawn: bool,
    /// Its luck and its wins on each deal, if luck was measured.
    pub luck: Option<LuckSums>,
    /// Its mean win rate against all the opponents, without the luck of its round.
    pub score: Option<f64>,
}

impl Candidate {
    /// The share of its games that it won, unless it was withdrawn.
    pub fn win_rate(&self) -> Option<f64> {
        (!self.is_withdrawn && self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }
}

/// The finished rounds of a search.
#[derive(Clone, Default)]
pub struct Trace {
    /// The player, its opponents and the setting, for people.
    pub title: String,
    /// A digest of all that decides the search, with the budget that it began with.
    pub digest: String,
    /// The command of the search, without its budget and its files. It is empty if that is not known.
    pub command: String,
    /// The fingerprints of the player at each end of the ranges.
    pub ends: [Fingerprint; 2],
    /// The fingerprint of each opponent, by its spec.
    pub opponents: IndexMap<String, Fingerprint>,
    /// The parameters' names.
    pub names: Vec<String>,
    pub candidates: Vec<Candidate>,
    /// It is `None` until the closing comparison has been played.
    pub conclusion: Option<Conclusion>,
}

/// The player that a search picked, and its closing comparison with the baseline.
#[derive(Clone, Default)]
pub struct Conclusion {
    pub pick: String,
    /// The pick's value of each parameter.
    pub arguments: Vec<String>,
    pub baseline: String,
    /// The pick's lead against each opponent that it could be measured against, by its spec.
    pub leads: IndexMap<String, ClosingLead>,
    /// Whether a gain was shown, so that the pick is recommended.
    pub is_gain: bool,
    /// What the command said of all this.
    pub answer: String,
}

/// The pick's win rate minus the baseline's.
#[derive(Clone)]
pub struct ClosingLead {
    pub difference: f64,
    pub interval: Interval,
    /// The games that each of the two played.
    pub games: u64,
}

impl Trace {
    /// Whether its candidates have scores, which version 3 did not record.
    pub fn has_scores(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.score.is_some())
    }

    /// The budgets that the search has had, from the first to the largest.
    pub fn budgets(&self) -> Vec<u64> {
        let mut budgets: IndexSet<u64> =
            self.candidates.iter().flat_map(|one| one.budget).collect();
        budgets.sort();
        budgets.into_iter().collect()
    }
}
