//! The library's way to run a search.

use std::ops::ControlFlow;

use anyhow::Result;

use super::Parameter;
use super::tuning::Tuning;
use super::tuning::confirmation::Confirmation;
use crate::Error;
use crate::game::catch_unsolvable;
use crate::results::Results;
use crate::tournament::{Finder, Progress, Tournament};

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The best value of each parameter. For a choice, it is the index of the word.
    pub values: Vec<f64>,
    /// The player with those arguments, as [`Tournament::players`] takes it.
    pub player: String,
    /// The comparison of that player with the [`baseline`](Tournament::baseline), on deals that the
    /// search never saw. It is `None` if the search was cancelled. Use the values only if it
    /// [shows a gain](Results::meets_requirement).
    pub comparison: Option<Results>,
}

impl Tournament<'_> {
    /// Sets the player that [`tune`](Self::tune) confirms its result against, such as the one with
    /// today's values. By default that has its arguments in the middle of their ranges.
    pub fn baseline(mut self, player: &str) -> Self {
        self.baseline = Some(player.into());
        self
    }

    /// Searches for the arguments with which the first player wins most against the others, or
    /// against `random`, as `gauntlet tune` does. [`games`](Self::games) is the whole budget.
    ///
    /// `watch` is called as in [`run_with`](Self::run_with). If it breaks, the result is the best
    /// so far.
    ///
    /// # Errors
    /// If a parameter, a player or an option is wrong, or no candidate can play.
    pub fn tune(
        &self,
        parameters: &[Parameter],
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Tuned, Error> {
        let mut tune = || -> Result<Tuned> {
            let mut tuning = Tuning::new(self, parameters, Finder::new(self.options.limits))?;
            tuning.find_players(false)?;
            let searched = tuning.search(&mut watch, |_, _| {}, |_| Ok(()))?;
            let Confirmation { values, player, run, .. } = if searched.is_continue() {
                tuning.confirm(&mut watch)?
            } else {
                tuning.unconfirmed()
            };
            let comparison = run.map(|run| Results::new(run.plan.results(), Vec::new()));
            Ok(Tuned { values, player, comparison })
        };
        catch_unsolvable(&mut tune)?.map_err(Error::of)
    }
}
