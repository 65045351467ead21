//! The comparisons after a search: whether the best values gain, and whether each parameter matters.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{IDLE_TEST_GAMES, Tuning};
use crate::run::{Format, Plan, Progress, Row, Run, RunOptions};
use crate::stats::Role;

impl Tuning<'_> {
    /// Spends the rest of the budget on comparing `player` with the baseline. The
    /// comparison uses the user's own seed, whose deals no round of the search has played.
    pub fn confirm(
        &mut self,
        player: &str,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        let baseline = match &self.tournament.options.tuning_baseline {
            Some(baseline) => format!("baseline={baseline}"),
            None => format!("middle={}", self.template.player_at_share(0.5)),
        };
        // Each deal takes four games: a pair for each of the two players.
        let pairs_each = (self.budget.saturating_sub(self.games_played) / 4).max(1);
        let mut plan = self.plan_comparison([player.into(), baseline], 2 * pairs_each, false)?;

        let games_played = self.games_played;
        let games_planned = self.budget;
        let report =
            |row: &Row| watch(&Progress { row, baseline: None, games_played, games_planned });
        if plan.examine(true, report)?.is_break() {
            return Ok(Run::new(plan, Default::default()));
        }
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
        let plan = self.plan_comparison(players, IDLE_TEST_GAMES, true)?;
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
        skips_sample: bool,
    ) -> Result<Plan> {
        let mut comparison = self.tournament.clone().games(games);
        comparison.options = RunOptions {
            format: Format::Comparison,
            players: vec![new, old, self.opponent.clone()],
            allows_same_player: true,
            skips_sample,
            ..comparison.options
        };
        comparison.plan_with(std::mem::take(&mut self.finder))
    }
}
