//! Exact win rates from an inspection, where that has asked a player all there is to ask.

use super::{Consistency, Finding, Inspection};
use crate::referee::Deals;
use crate::{Density, Dice, Game};

/// The exact win rates of a steady player in words, if its game can work them out from its answers.
pub fn exact_rates<G: Game>(inspection: &Inspection<G>, deals: &Deals<G>) -> Option<String> {
    // Only where positions shrink can all those of a game be among the small ones.
    if !G::VIEW.shrinks() || !inspection.consistency.as_ref().is_some_and(Consistency::is_steady) {
        return None;
    }
    let sizes = starting_sizes(deals);
    let largest = sizes.iter().max().copied();
    let is_in_reach = |fault: &Finding<G>| G::VIEW.size(&fault.question.position) <= largest;
    if inspection.survey.faults.iter().any(is_in_reach) {
        return None;
    }
    let answers = inspection.survey.answered.iter();
    let answers = answers.map(|it| (&it.question.position, it.question.side, it.chosen));
    G::VIEW.exact_rates(&Vec::from_iter(answers), &sizes)
}

/// The sizes that a game may start from, each as likely as the others, where a size has one deal.
fn starting_sizes<G: Game>(deals: &Deals<G>) -> Vec<usize> {
    match deals {
        Deals::Listed(starts) => starts.iter().filter_map(|start| G::VIEW.size(start)).collect(),
        Deals::Dealt { sizes, contested, .. } => {
            let is_contested = |size: usize| {
                let start = G::deal(size, Density::default(), &mut Dice::new(0));
                G::SOLVER.is_some_and(|solver| solver.is_contested(&start))
            };
            (sizes.low..=sizes.high).filter(|&size| !contested || is_contested(size)).collect()
        }
    }
}
