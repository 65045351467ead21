//! A search as rounds of gauntlets.

mod confirmation;
mod identity;

use std::ops::ControlFlow;

use anyhow::Result;
use indexmap::IndexMap;

use super::optimiser::Optimiser;
use super::template::Template;
use super::trace::{Candidate, Trace};
use super::{Parameter, round};
use crate::Dice;
use crate::error::refuse;
use crate::results::stats::Role;
use crate::text::grouped;
use crate::text::terms::{DENSITY, GAMES, SIZE, STARTS};
use crate::tournament::{Finder, Format, Plan, Procedure, Progress, Run, RunOptions, Tournament};

const DEFAULT_GAMES: u64 = 300_000;
const LEAST_GAMES: u64 = 1_000;
const MAX_PARAMETERS: usize = 10;
/// The most rounds that a search has.
const MAX_ROUNDS: u64 = 10;
/// The fewest rounds that a search has.
const MIN_ROUNDS: u64 = 3;
/// The first rounds sample the whole space, before the model picks any candidate.
const INITIAL_ROUNDS: u64 = 2;
/// A small budget has fewer rounds, so that a candidate gets about this many games.
const GAMES_PER_CANDIDATE: u64 = 400;
/// A candidate that forfeits this often is dropped, since each crash costs a restart.
const MAX_CANDIDATE_FORFEITS: u64 = 10;
/// The fewest pairs that a worker claims. Each worker starts its own process of the candidate,
/// which a smaller claim would not repay.
const CANDIDATE_CLAIM: u64 = 2_000;
/// How many games show whether the baseline can play. They are outside the budget.
const BASELINE_TRIAL_GAMES: u64 = 64;
/// How many games show whether a parameter changes any move. They are outside the budget.
pub const IDLE_TEST_GAMES: u64 = 200;

/// A search under way.
pub struct Tuning<'a> {
    /// The game and the options that every round is played with.
    tournament: Tournament<'a>,
    template: Template,
    opponent: String,
    optimiser: Optimiser,
    /// Lent to each round's plan, so that a program is prepared only once.
    finder: Finder,
    /// The games that the search and the final comparison may play in all.
    budget: u64,
    games_played: u64,
    /// The rounds so far.
    trace: Trace,
    /// The candidates of an earlier run of this search, which need not play again.
    earlier: Vec<Candidate>,
    /// Whether the player needs a fresh start for each game, at either end of the ranges. Examining
    /// every candidate would take too long.
    restarts_player: bool,
    restarts_opponent: bool,
}

impl<'a> Tuning<'a> {
    /// Checks the parameters and the options, and prepares a search.
    pub fn new(
        tournament: &Tournament<'a>,
        parameters: &[Parameter],
        finder: Finder,
    ) -> Result<Self> {
        let mut tournament = tournament.clone();
        let options = &mut tournament.options;
        let (player, opponent) = match &options.players[..] {
            [player] => (player.clone(), "random".into()),
            [player, opponent] => (player.clone(), opponent.clone()),
            _ => refuse!("a search takes one player, and at most one opponent"),
        };

        let budget = options.games.unwrap_or(DEFAULT_GAMES);
        let deals = &options.deals;
        if !(1..=MAX_PARAMETERS).contains(&parameters.len()) {
            refuse!("a search takes 1 to {MAX_PARAMETERS} parameters");
        } else if budget < LEAST_GAMES {
            refuse!(
                "{GAMES} is the whole budget, and a search needs at least {}",
                grouped(LEAST_GAMES)
            );
        } else if deals.starts.is_some() || deals.sizes.len() > 1 || deals.densities.len() > 1 {
            refuse!(
                "a search needs fresh deals of one kind\nit takes one {SIZE} and one {DENSITY}, and no {STARTS}"
            );
        }
        for parameter in parameters {
            parameter.check()?;
        }

        options.sprt = None;
        options.takes_timings = false;
        options.adjudicate.get_or_insert(true);
        // The seed is inverted so that the optimiser's dice differ from those that seed the rounds.
        let dimensions = parameters.iter().map(Parameter::choice_count).collect();
        let optimiser = Optimiser::new(dimensions, !deals.seed());
        Ok(Self {
            tournament,
            template: Template::new(&player, parameters)?,
            opponent,
            optimiser,
            finder,
            budget,
            games_played: 0,
            trace: Trace {
                names: parameters.iter().map(|one| one.name.clone()).collect(),
                ..Trace::default()
            },
            earlier: Vec::new(),
            restarts_player: false,
            restarts_opponent: false,
        })
    }

    /// Spends four fifths of the budget on rounds of candidates. `on_round` is called after each
    /// round that is played, with its run and the trace up to it.
    pub fn search(
        &mut self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
        mut on_round: impl FnMut(&Run, &Trace) -> Result<()>,
    ) -> Result<ControlFlow<()>> {
        if self.try_baseline(&mut watch)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let games = self.budget * 4 / 5;
        let per_round = 8 + 2 * self.template.parameters.len();
        let rounds =
            (games / (GAMES_PER_CANDIDATE * per_round as u64)).clamp(MIN_ROUNDS, MAX_ROUNDS);
        let mut seeds = Dice::new(self.tournament.options.deals.seed());

        for round in 0..rounds {
            let points = if round < INITIAL_ROUNDS {
                self.optimiser.latin_hypercube(per_round)
            } else {
                self.optimiser.propose(per_round)
            };
            let values: Vec<Vec<f64>> =
                points.iter().map(|point| self.template.values_at(point)).collect();
            // Points that round to the same values are the same player, which plays only once.
            let unplayed: IndexMap<String, Candidate> = values
                .iter()
                .map(|values| self.candidate(round, values))
                .map(|candidate| (candidate.player.clone(), candidate))
                .collect();

            let seed = seeds.bits();
            let first = self.trace.candidates.len();
            if let Some(played) = self.played_before(unplayed.values()) {
                self.games_played += played.iter().map(|candidate| candidate.games).sum::<u64>();
                self.trace.candidates.extend(played);
            } else {
                let plan = self.plan_round(unplayed.keys(), games / rounds, seed)?;
                let run = self.play(plan, &mut watch)?;
                if !run.is_finished {
                    return Ok(ControlFlow::Break(()));
                }
                round::check_opponent(&run)?;
                let played = unplayed.values().zip(run.plan.rows());
                self.trace.candidates.extend(played.map(|(one, row)| one.clone().with_result(row)));
                on_round(&run, &self.trace)?;
                if round == 0 {
                    round::check_candidates(&run)?;
                }
            }

            let Some(scores) = round::scores(&self.trace.candidates[first..]) else { continue };
            for values in &values {
                let index =
                    unplayed.get_index_of(&self.template.player_with(values)).unwrap_or_default();
                self.optimiser.observe(round, self.template.point_of(values), scores[index]);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fails if the user's baseline cannot play, which would otherwise show only after the search.
    fn try_baseline(
        &mut self,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let Some(baseline) = self.tournament.baseline.clone() else {
            return Ok(ControlFlow::Continue(()));
        };
        let mut plan = self.plan_round([baseline].iter(), BASELINE_TRIAL_GAMES, 0)?;
        plan.procedure.forfeit_limit = None;
        let run = self.play(plan, watch)?;
        self.games_played -= run.games_played;
        round::check_opponent(&run)?;
        round::check_baseline(&run)?;
        Ok(if run.is_finished { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn candidate(&self, round: u64, values: &[f64]) -> Candidate {
        Candidate {
            round,
            player: self.template.player_with(values),
            arguments: self.template.arguments(values),
            games: 0,
            wins: 0,
            forfeits: 0,
            is_withdrawn: false,
            luck: None,
        }
    }

    /// A round's candidates with their earlier counts, if all of them have played before. A round in
    /// which all were withdrawn is played again, to recover the reason.
    fn played_before<'c>(
        &self,
        unplayed: impl Iterator<Item = &'c Candidate>,
    ) -> Option<Vec<Candidate>> {
        let with_counts = |wanted: &Candidate| {
            let is_same =
                |one: &&Candidate| (one.round, &one.player) == (wanted.round, &wanted.player);
            let earlier = self.earlier.iter().find(is_same)?;
            Some(Candidate { arguments: wanted.arguments.clone(), ..earlier.clone() })
        };
        let played: Vec<Candidate> = unplayed.map(with_counts).collect::<Option<_>>()?;
        played.iter().any(|candidate| !candidate.is_withdrawn).then_some(played)
    }

    /// Plans a round in which the candidates share about `games` games against the opponent.
    fn plan_round<'c>(
        &mut self,
        candidates: impl ExactSizeIterator<Item = &'c String>,
        games: u64,
        seed: u64,
    ) -> Result<Plan> {
        let pairs_each = (games / candidates.len() as u64 / 2).max(1);
        // The opponent leads the gauntlet, and so has the same dice against every candidate.
        let mut players = vec![format!("the opponent={}", self.opponent)];
        for (number, candidate) in (1..).zip(candidates) {
            players.push(format!("candidate {number}={candidate}"));
        }

        let mut gauntlet = self.tournament.clone().seed(seed).games(2 * pairs_each);
        gauntlet.options = RunOptions { format: Format::Gauntlet, players, ..gauntlet.options };
        let procedure = Procedure {
            measures_opponents_luck: true,
            forfeit_limit: Some(MAX_CANDIDATE_FORFEITS),
            least_claim: CANDIDATE_CLAIM,
            ..Procedure::games_alone()
        };
        let plan = gauntlet.plan(procedure, std::mem::take(&mut self.finder))?;
        self.restart_functions(&plan, Role::Player);
        Ok(plan)
    }

    /// Gives fresh starts to the functions of a plan that need them. Our opponent has `opponents_role`
    /// in its rows, and a candidate has the other.
    fn restart_functions(&self, plan: &Plan, opponents_role: Role) {
        for (row, role) in plan.rows().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
            let restarts =
                if role == opponents_role { self.restarts_opponent } else { self.restarts_player };
            if restarts && let Some(program) = &row.players[role].program {
                program.restart_for_each_game();
            }
        }
    }

    /// The best values so far, and the player with those arguments. Before any round is scored, the
    /// values are the middle of the ranges.
    pub fn best(&mut self) -> (Vec<f64>, String) {
        let point = self.optimiser.best().unwrap_or(vec![0.5; self.template.parameters.len()]);
        let values = self.template.values_at(&point);
        let player = self.template.player_with(&values);
        (values, player)
    }

    /// The rounds so far.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Whether any candidate has been scored. Until then, [`best`](Self::best) is only the middle.
    pub fn has_scores(&self) -> bool {
        self.trace.candidates.iter().any(|candidate| candidate.win_rate().is_some())
    }

    /// Plays a plan, and reports its progress as part of the whole budget.
    fn play(
        &mut self,
        plan: Plan,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        let mut run = Run::in_memory(plan, |progress| {
            watch(&Progress {
                games_played: self.games_played + progress.games_played,
                games_planned: self.budget,
                ..*progress
            })
        })?;
        self.finder = std::mem::take(&mut run.plan.finder);
        self.games_played += run.games_played;
        Ok(run)
    }
}
