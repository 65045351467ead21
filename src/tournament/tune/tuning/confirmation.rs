//! The comparisons after a search: whether the best values gain, and whether each parameter matters.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{IDLE_TEST_GAMES, Tuning};
use crate::results::stats::Role;
use crate::tournament::{Format, Plan, Procedure, Progress, Run, RunOptions};

impl Tuning<'_> {
    /// Spends the rest of the budget on comparing `player` with the baseline. The
    /// comparison uses the user's own seed, whose deals no round of the search has played.
    pub fn confirm(
        &mut self,
        player: &str,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        let baseline = match &self.tournament.baseline {
            Some(baseline) => format!("baseline={baseline}"),
            None => format!("middle={}", self.template.player_at_share(0.5)),
        };
        // Each deal takes four games: a pair for each of the two players.
        let pairs_each = (self.budget.saturating_sub(self.games_played) / 4).max(1);
        let procedure = Procedure { identifies_players: true, ..Procedure::default() };
        let plan = self.plan_comparison([player.into(), baseline], 2 * pairs_each, procedure)?;
        self.play(plan, watch)
    }

    /// For each parameter, whether the player with these values makes the same moves at each of that
    /// parameter's extremes.
    pub fn find_idle_parameters(&mut self, values: &[f64]) -> Result<Vec<bool>> {
        let mut idle = Vec::new();
        for (index, parameter) in self.template.parameters.clone().iter().enumerate() {
            let mut is_idle = true;
            for extreme in parameter.extremes().into_iter().filter(|&other| other != values[index])
            {
                let mut changed = values.to_vec();
                changed[index] = extreme;
                is_idle = is_idle && self.moves_alike([values, &changed])?;
            }
            idle.push(is_idle);
        }
        Ok(idle)
    }

    /// Whether the player makes the same moves with both sets of values.
    fn moves_alike(&mut self, values: [&[f64]; 2]) -> Result<bool> {
        let [one, other] = values.map(|values| self.template.player_with(values));
        let players = [format!("one={one}"), format!("other={other}")];
        let plan = self.plan_comparison(players, IDLE_TEST_GAMES, Procedure::games_alone())?;
        self.restart_functions(&plan, Role::Opponent);
        let run = self.play(plan, |progress| {
            let differs = progress.row.incidents.chose_differently;
            if differs { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let row = &run.plan.entries[0].row;
        Ok(run.is_finished && !row.incidents.chose_differently && !row.result.withdrawn)
    }

    fn plan_comparison(
        &mut self,
        [new, old]: [String; 2],
        games: u64,
        procedure: Procedure,
    ) -> Result<Plan> {
        let mut comparison = self.tournament.clone().games(games);
        comparison.options = RunOptions {
            format: Format::Comparison,
            players: vec![new, old, self.opponent.clone()],
            ..comparison.options
        };
        let procedure = Procedure { allows_same_player: true, ..procedure };
        comparison.plan(procedure, std::mem::take(&mut self.finder))
    }
}
