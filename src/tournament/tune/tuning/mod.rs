//! A search as rounds of gauntlets.

pub mod confirmation;
mod identity;
mod search;

use std::ops::ControlFlow;

use anyhow::Result;

use super::optimiser::Optimiser;
use super::template::Template;
use super::trace::Trace;
use super::{Parameter, round};
use crate::error::refuse;
use crate::results::stats::Role;
use crate::text::grouped;
use crate::text::terms::{DENSITY, GAMES, SIZE, STARTS};
use crate::tournament::{Finder, Format, Plan, Procedure, Progress, Run, RunOptions, Tournament};

const DEFAULT_GAMES: u64 = 300_000;
const LEAST_GAMES: u64 = 1_000;
const MAX_PARAMETERS: usize = 10;
/// A candidate that forfeits this often is dropped, since each crash costs a restart.
const MAX_CANDIDATE_FORFEITS: u64 = 10;
/// The fewest pairs that a worker claims. Each worker starts its own process of the candidate,
/// which a smaller claim would not repay.
const CANDIDATE_CLAIM: u64 = 2_000;
/// How many games show whether a player can play at all. They are outside the budget.
const TRIAL_GAMES: u64 = 64;
/// How many games show whether a parameter changes any move. They are outside the budget.
pub const IDLE_TEST_GAMES: u64 = 200;

/// A search under way.
pub struct Tuning<'a> {
    /// The game and the options that every round is played with.
    tournament: Tournament<'a>,
    template: Template,
    opponents: Vec<Opponent>,
    optimiser: Optimiser,
    /// Lent to each round's plan, so that a program is prepared only once.
    finder: Finder,
    /// The games that the search and the final comparison may play in all.
    budget: u64,
    games_played: u64,
    /// The rounds so far.
    pub trace: Trace,
    /// An earlier run of this search, whose candidates need not play again.
    earlier: Trace,
    /// Whether the player needs a fresh start for each game, at either end of the ranges. Examining
    /// every candidate would take too long.
    restarts_player: bool,
    /// All that decides the search besides its budget, as the parts of the trace's digest.
    terms: identity::Terms,
    /// The values of each candidate that could play.
    playable: Vec<Vec<f64>>,
}

#[derive(Clone, Default)]
struct Opponent {
    typed: String,
    /// Its spec, by which the trace knows it.
    spec: String,
    /// Whether it needs a fresh start for each game.
    is_restarted: bool,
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
        let (player, opponents) = match &options.players[..] {
            [] => refuse!("a search needs a player"),
            [player] => (player.clone(), vec!["random".into()]),
            [player, opponents @ ..] => (player.clone(), opponents.to_vec()),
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
            opponents: opponents
                .into_iter()
                .map(|typed| Opponent { typed, ..Opponent::default() })
                .collect(),
            optimiser,
            finder,
            budget,
            games_played: 0,
            trace: Trace {
                names: parameters.iter().map(|one| one.name.clone()).collect(),
                ..Trace::default()
            },
            earlier: Trace::default(),
            restarts_player: false,
            terms: identity::Terms::default(),
            playable: Vec::new(),
        })
    }

    /// Plays a few games of one player against the first opponent, to see whether it can play.
    fn try_out(
        &mut self,
        player: &str,
        forfeit_limit: Option<u64>,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        let mut plan = self.plan_round(&[player.into()], 0, TRIAL_GAMES, 0)?;
        plan.procedure.forfeit_limit = forfeit_limit;
        let games_played = self.games_played;
        let run = self.play(plan, |progress| watch(&Progress { games_played, ..*progress }))?;
        self.games_played = games_played;
        round::check_opponent(&run)?;
        Ok(run)
    }

    /// Plans a round in which the candidates share about `games` games against one of the opponents.
    fn plan_round(
        &mut self,
        candidates: &[String],
        opponent: usize,
        games: u64,
        seed: u64,
    ) -> Result<Plan> {
        let pairs_each = (games / candidates.len() as u64 / 2).max(1);
        // The opponent leads the gauntlet, and so has the same dice against every candidate.
        let mut players = vec![format!("the opponent={}", self.opponents[opponent].typed)];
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
        self.restart_functions(&plan, &self.opponents[opponent..=opponent], Role::Player);
        Ok(plan)
    }

    /// Gives fresh starts to the functions of a plan that need them. Its entries have these `opponents`
    /// in turn, in `opponents_role`, and a candidate has the other role.
    fn restart_functions(&self, plan: &Plan, opponents: &[Opponent], opponents_role: Role) {
        for (entry, opponent) in plan.entries.iter().zip(opponents.iter().cycle()) {
            for (row, role) in entry.rows().flat_map(|row| Role::BOTH.map(|role| (row, role))) {
                let restarts = if role == opponents_role {
                    opponent.is_restarted
                } else {
                    self.restarts_player
                };
                if restarts && let Some(program) = &row.players[role].program {
                    program.restart_for_each_game();
                }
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

    /// Whether any candidate has played. Until then, [`best`](Self::best) is only the middle.
    pub fn has_candidates(&self) -> bool {
        !self.playable.is_empty()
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
