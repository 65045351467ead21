//! Whether a comparison passes the gate of `--require`.

use std::collections::HashMap;

use super::collection::Results;
use super::comparison::Comparison;
use crate::results::stats::{Role, Verdict};
use crate::text::grouped;

impl Results {
    /// Whether these results of a comparison pass `--require`: the new player leads by at least
    /// `least_lead` points of win rate at the low end of each interval, and forfeits no more than the
    /// old one. With a sequential test, its verdict must be H1 instead, and its lower bound at least `least_lead`.
    pub fn meets_requirement(&self, least_lead: f64) -> bool {
        let by_key: HashMap<_, _> = self.iter().map(|row| (row.key(), row)).collect();
        let mut has_comparison = false;
        for new in self {
            let Some(key) = new.baseline_key() else { continue };
            let Some(&old) = by_key.get(&key) else { return false };
            if shortfall(Comparison { new, old }, least_lead).is_some() {
                return false;
            }
            has_comparison = true;
        }
        has_comparison
    }
}

/// Why a comparison does not meet the requirement, or `None` if it does.
pub fn shortfall(comparison: Comparison, least_lead: f64) -> Option<String> {
    let Comparison { new, old } = comparison;
    let (name, baseline) = (new.player(), old.player());
    let Some(interval) = new.lead().map(|lead| lead.interval()) else {
        return Some(format!("{name} and {baseline} were not compared"));
    };
    let low = 100.0 * interval.start();
    if new.forfeits() > old.forfeits() {
        let [more, fewer] = [new, old].map(|row| grouped(row.forfeits()));
        Some(format!("{name} has more forfeits than {baseline}: {more} against {fewer}"))
    } else if new.hidden_forfeits[Role::Player].is_some() {
        Some(format!("{name} forfeits games that are played to their end"))
    } else if let Some(label) = comparison.player_that_remembers() {
        Some(format!("{label} remembers earlier games, so no interval can be vouched for"))
    } else if let Some(sprt) = new.sprt.filter(|sprt| sprt.low < least_lead) {
        Some(format!("the test's lower bound is only {}", sprt.in_words(sprt.low)))
    } else if let Some(verdict) = new.verdict() {
        (verdict != Verdict::H1)
            .then(|| format!("the test's verdict is {}, not H1", verdict.name()))
    } else {
        (low < least_lead).then(|| format!("the interval reaches down to {low:.3} points"))
    }
}
