//! The rounds of a search, whether they are played or taken from an earlier trace.

use std::ops::ControlFlow;

use anyhow::Result;
use indexmap::IndexMap;

use super::Tuning;
use crate::Dice;
use crate::tournament::tune::model::Sample;
use crate::tournament::tune::stage::Stage;
use crate::tournament::tune::{Candidate, Trace, round};
use crate::tournament::{Progress, Run};

/// The first rounds sample the whole space, before the model picks any candidate.
const INITIAL_ROUNDS: u64 = 2;

/// One round that is to be played.
struct Round {
    number: u64,
    stage: Stage,
    seed: u64,
    /// The values of each point that the optimiser has asked for.
    values: Vec<Vec<f64>>,
    /// The arguments of each player. Points that round to the same values are one player.
    players: IndexMap<String, Vec<String>>,
}

impl Tuning<'_> {
    /// Spends four fifths of the budget on rounds of candidates. `on_run` is called with each run
    /// against one opponent, and its candidates. `on_round` is called after each round that is played.
    pub fn search(
        &mut self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
        mut on_run: impl FnMut(&Run, &[Candidate]),
        mut on_round: impl FnMut(&Trace) -> Result<()>,
    ) -> Result<ControlFlow<()>> {
        // A baseline that cannot play would otherwise show only after the search.
        if let Some(baseline) = self.tournament.baseline.clone() {
            let run = self.try_out(&baseline, None, &mut watch)?;
            round::check_baseline(&run)?;
            if !run.is_finished {
                return Ok(ControlFlow::Break(()));
            }
        }

        let mut budgets = self.earlier.budgets();
        budgets.push(self.budget);
        budgets.dedup();
        let first_stage = Stage::first(budgets[0], self.candidates_per_round());
        let mut seeds = Dice::new(self.tournament.options.deals.seed());
        // Each row's win rate before its round's luck is taken out.
        let mut rates = Vec::new();
        let (mut stage, mut number) = (first_stage, 0);
        for budget in budgets {
            if budget != stage.budget {
                stage = stage.next(budget, self.games_played);
            }
            for _ in 0..stage.rounds {
                if budget < self.budget && !self.earlier_run_reached(number, budget) {
                    break;
                }
                let round = self.next_round(number, stage, seeds.bits());
                let earlier = self.played_before(&round);
                let is_new = earlier.is_none();
                let rows = match earlier {
                    Some(rows) => rows,
                    None => match self.play_round(&round, &mut watch, &mut on_run)? {
                        Some(rows) => rows,
                        None => return Ok(ControlFlow::Break(())),
                    },
                };
                rates.extend(self.learn(&round, rows, first_stage));
                if is_new {
                    self.update_scores(&rates);
                    on_round(&self.trace_with_later_rounds())?;
                }
                number += 1;
            }
        }
        self.update_scores(&rates);
        Ok(ControlFlow::Continue(()))
    }

    fn candidates_per_round(&self) -> usize {
        8 + 2 * self.template.parameters.len()
    }

    /// Whether the earlier run got as far as this round while it had this budget.
    fn earlier_run_reached(&self, round: u64, budget: u64) -> bool {
        self.earlier.candidates.iter().any(|one| one.round >= round && one.budget == Some(budget))
    }

    fn next_round(&mut self, number: u64, stage: Stage, seed: u64) -> Round {
        let count = self.candidates_per_round();
        let points = if number < INITIAL_ROUNDS {
            self.optimiser.latin_hypercube(count)
        } else {
            self.optimiser.propose(count)
        };
        let values: Vec<_> = points.iter().map(|point| self.template.values_at(point)).collect();
        let player =
            |one: &Vec<f64>| (self.template.player_with(one), self.template.arguments(one));
        let players = values.iter().map(player).collect();
        Round { number, stage, seed, values, players }
    }

    /// The rows of a round against one opponent, without any games.
    fn unplayed(&self, round: &Round, opponent: usize) -> Vec<Candidate> {
        let row = |(player, arguments): (&String, &Vec<String>)| Candidate {
            round: round.number,
            budget: Some(round.stage.budget),
            player: player.clone(),
            arguments: arguments.clone(),
            opponent: self.opponents[opponent].spec.clone(),
            ..Candidate::default()
        };
        round.players.iter().map(row).collect()
    }

    /// A round's rows with their earlier counts, if all of them have played before. A round in which
    /// all were withdrawn is played again, to recover the reason.
    fn played_before(&mut self, round: &Round) -> Option<Vec<Candidate>> {
        let with_counts = |wanted: Candidate| {
            let is_same = |one: &&Candidate| {
                (one.round, &one.player, &one.opponent)
                    == (wanted.round, &wanted.player, &wanted.opponent)
            };
            let earlier = self.earlier.candidates.iter().find(is_same)?;
            Some(Candidate { arguments: wanted.arguments, ..earlier.clone() })
        };
        let wanted = (0..self.opponents.len()).flat_map(|opponent| self.unplayed(round, opponent));
        let rows: Vec<Candidate> = wanted.map(with_counts).collect::<Option<_>>()?;
        if rows.iter().all(|row| row.is_withdrawn) {
            return None;
        }
        self.games_played += rows.iter().map(|row| row.games).sum::<u64>();
        Some(rows)
    }

    /// Plays a round against each opponent. Returns its rows, unless it is interrupted.
    fn play_round(
        &mut self,
        round: &Round,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
        mut on_run: impl FnMut(&Run, &[Candidate]),
    ) -> Result<Option<Vec<Candidate>>> {
        let players = Vec::from_iter(round.players.keys().cloned());
        let games = round.stage.games_per_round / self.opponents.len() as u64;
        let mut rows = Vec::new();
        for opponent in 0..self.opponents.len() {
            let plan = self.plan_round(&players, opponent, games, round.seed)?;
            let run = self.play(plan, &mut watch)?;
            if !run.is_finished {
                return Ok(None);
            }
            round::check_opponent(&run)?;
            let played = self.unplayed(round, opponent).into_iter().zip(run.plan.rows());
            let played = Vec::from_iter(played.map(|(candidate, row)| candidate.with_result(row)));
            on_run(&run, &played);
            if round.number == 0 {
                round::check_candidates(&run)?;
            }
            rows.extend(played);
        }
        Ok(Some(rows))
    }

    /// Adds a round's rows to the trace, and tells the optimiser. Returns each row's mean win rate.
    fn learn(&mut self, round: &Round, rows: Vec<Candidate>, first: Stage) -> Vec<Option<f64>> {
        let rates = round::mean_rates(&rows, round.players.len());
        self.trace.candidates.extend(rows);
        if let Some(dropped) = round::score_of_dropped(&rates) {
            for values in &round.values {
                let player = self.template.player_with(values);
                let rate = rates[round.players.get_index_of(&player).unwrap_or_default()];
                self.playable.extend(rate.map(|_| values.clone()));
                self.optimiser.observe(Sample {
                    point: self.template.point_of(values),
                    score: rate.unwrap_or(dropped),
                    round: round.number,
                    noise: first.games_per_round as f64 / round.stage.games_per_round as f64,
                });
            }
        }
        rates.repeat(self.opponents.len())
    }

    /// Gives each row its score. A round's luck is known better with each further round.
    fn update_scores(&mut self, rates: &[Option<f64>]) {
        let rounds = self.trace.candidates.last().map_or(0, |last| last.round + 1);
        let luck = self.optimiser.luck_of_rounds(rounds);
        for (candidate, rate) in self.trace.candidates.iter_mut().zip(rates) {
            candidate.score = rate.map(|rate| rate - luck[candidate.round as usize]);
        }
    }

    /// The trace so far, and then the earlier run's further rounds, which an interrupt must not lose.
    fn trace_with_later_rounds(&self) -> Trace {
        let mut trace = self.trace.clone();
        let last = trace.candidates.last().map_or(0, |last| last.round);
        let later = self.earlier.candidates.iter().filter(|one| one.round > last);
        trace.candidates.extend(later.cloned());
        trace
    }
}
