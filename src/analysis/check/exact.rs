//! Exact win rates from an inspection, where that has asked a player all there is to ask.

use std::any::Any;

use super::{Consistency, Inspection};
use crate::games::nim::ExactRates;
use crate::referee::Deals;
use crate::{Game, Nim};

/// The rates of a Nim player that has answered every pile of these deals for both sides, and always
/// with the same move. For any other player or game it returns `None`.
pub fn exact_rates<G: Game>(inspection: &Inspection<G>, deals: &Deals<G>) -> Option<ExactRates> {
    let inspection: &Inspection<Nim> = (inspection as &dyn Any).downcast_ref()?;
    let piles = starting_piles((deals as &dyn Any).downcast_ref()?);
    let largest = *piles.iter().max()?;
    let has_faults =
        inspection.survey.faults.iter().any(|fault| fault.question.position.marbles() <= largest);
    if has_faults || !inspection.consistency.as_ref().is_some_and(Consistency::is_steady) {
        return None;
    }

    let mut takes = vec![[None; 2]; largest + 1];
    for answered in &inspection.survey.answered {
        let Some(by_side) = takes.get_mut(answered.question.position.marbles()) else { continue };
        if *by_side[answered.question.side as usize].get_or_insert(answered.chosen)
            != answered.chosen
        {
            return None;
        }
    }
    let take = |(marbles, &[left, right]): (usize, &[Option<usize>; 2])| {
        if marbles < 2 { Some(0) } else { left.filter(|_| left == right) }
    };
    let takes: Vec<usize> = takes.iter().enumerate().map(take).collect::<Option<_>>()?;

    let mut starts = vec![0.0; largest + 1];
    for &marbles in &piles {
        starts[marbles] += 1.0 / piles.len() as f64;
    }
    Some(ExactRates::of(&takes, &starts))
}

/// The piles that a game may start from, each as likely as the others.
fn starting_piles(deals: &Deals<Nim>) -> Vec<usize> {
    match deals {
        Deals::Listed(starts) => starts.iter().map(Nim::marbles).collect(),
        Deals::Dealt { sizes, contested, .. } => {
            let piles = (sizes.low..=sizes.high).filter_map(Nim::new);
            let dealt = piles.filter(|pile| !contested || pile.winning_take().is_some());
            dealt.map(|pile| pile.marbles()).collect()
        }
    }
}
