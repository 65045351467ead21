//! The comparisons after a search: whether the best values gain, and whether each parameter matters.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{IDLE_TEST_GAMES, MAX_CANDIDATE_FORFEITS, Tuning};
use crate::results::comparison::Comparison;
use crate::results::stats::Role;
use crate::tournament::tune::{ClosingLead, Conclusion};
use crate::tournament::{Entry, Format, MatchupRow, Plan, Procedure, Progress, Run, RunOptions};

/// The player that a search has picked, and how it did against the baseline.
pub struct Confirmation {
    pub values: Vec<f64>,
    pub player: String,
    /// The closing comparison, unless the search was interrupted.
    pub run: Option<Run>,
    /// Whether the middle of the ranges could not play, so that the nearest candidate stood in for it.
    pub is_middle_replaced: bool,
}

impl Tuning<'_> {
    /// The best player so far, without a comparison.
    pub fn unconfirmed(&mut self) -> Confirmation {
        let (values, player) = self.best();
        Confirmation { values, player, run: None, is_middle_replaced: false }
    }

    /// Spends the rest of the budget on comparing the best player with the baseline. The comparison
    /// uses the user's own seed, whose deals no round of the search has played.
    pub fn confirm(
        &mut self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Confirmation> {
        let mut confirmation = self.unconfirmed();
        let Some(values) = self.playable_near(&confirmation.values, &mut watch)? else {
            return Ok(confirmation);
        };
        confirmation.player = self.template.player_with(&values);
        confirmation.values = values;

        let baseline = match &self.tournament.baseline {
            Some(baseline) => format!("baseline={baseline}"),
            None => {
                let middle = self.template.values_at(&vec![0.5; confirmation.values.len()]);
                let Some(values) = self.playable_near(&middle, &mut watch)? else {
                    return Ok(confirmation);
                };
                confirmation.is_middle_replaced = values != middle;
                format!("middle={}", self.template.player_with(&values))
            }
        };
        // Each deal takes four games against each opponent: a pair for each of the two players.
        let games_per_deal = 4 * self.opponents.len() as u64;
        let pairs_each = (self.budget.saturating_sub(self.games_played) / games_per_deal).max(1);
        let procedure = Procedure { identifies_players: true, ..Procedure::default() };
        let players = [confirmation.player.clone(), baseline];
        let plan = self.plan_comparison(players, 2 * pairs_each, procedure)?;
        confirmation.run = Some(self.play(plan, watch)?).filter(|run| run.is_finished);
        Ok(confirmation)
    }

    /// These values if the player can play with them, and otherwise the nearest with which it has
    /// played. Returns `None` if it is interrupted.
    fn playable_near(
        &mut self,
        values: &[f64],
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Option<Vec<f64>>> {
        let player = self.template.player_with(values);
        let run = self.try_out(&player, Some(MAX_CANDIDATE_FORFEITS), watch)?;
        if !run.plan.entries[0].row.result.withdrawn {
            return Ok(run.is_finished.then(|| values.into()));
        }
        let point = self.template.point_of(values);
        let distance = |other: &&Vec<f64>| -> f64 {
            self.template.point_of(other).iter().zip(&point).map(|(x, y)| (x - y) * (x - y)).sum()
        };
        let nearest = self.playable.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        Ok(Some(nearest.map_or(values, Vec::as_slice).into()))
    }

    /// Records in the trace what the closing comparison has shown, and what the user is told of it.
    pub fn conclude(&mut self, confirmation: &Confirmation, is_gain: bool, answer: String) {
        let Some(run) = &confirmation.run else { return };
        let mut conclusion = Conclusion {
            pick: confirmation.player.clone(),
            arguments: self.template.arguments(&confirmation.values),
            is_gain,
            answer,
            ..Conclusion::default()
        };
        let comparisons = run.plan.entries.iter().filter_map(Entry::comparison);
        for (Comparison { new, old }, opponent) in comparisons.zip(&self.opponents) {
            conclusion.baseline = old.players[Role::Player].word.to_string();
            if let Some(lead) = new.lead() {
                let (difference, interval) = (lead.mean, lead.interval());
                let lead = ClosingLead { difference, interval, games: new.games() };
                conclusion.leads.insert(opponent.spec.clone(), lead);
            }
        }
        self.trace.conclusion = Some(conclusion);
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
        self.restart_functions(&plan, &self.opponents, Role::Opponent);
        let run = self.play(plan, |progress| {
            let differs = progress.row.incidents.chose_differently;
            if differs { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let is_alike = |row: &MatchupRow| !row.incidents.chose_differently && !row.result.withdrawn;
        Ok(run.is_finished && run.plan.rows().all(is_alike))
    }

    fn plan_comparison(
        &mut self,
        [new, old]: [String; 2],
        games: u64,
        procedure: Procedure,
    ) -> Result<Plan> {
        let mut comparison = self.tournament.clone().games(games);
        let opponents = self.opponents.iter().map(|opponent| opponent.typed.clone());
        comparison.options = RunOptions {
            format: Format::Comparison,
            players: [new, old].into_iter().chain(opponents).collect(),
            ..comparison.options
        };
        let procedure = Procedure { allows_same_player: true, ..procedure };
        comparison.plan(procedure, std::mem::take(&mut self.finder))
    }
}
