//! A search as rounds of gauntlets, and the comparison that confirms its result.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexSet;

use super::Parameter;
use super::search::Search;
use crate::error::refuse;
use crate::results::Results;
use crate::run::{Finder, Format, Progress, Run, Tournament};
use crate::stats::Role;
use crate::text::grouped;
use crate::{Dice, Error, ErrorKind};

const DEFAULT_GAMES: u64 = 300_000;
const LEAST_GAMES: u64 = 1_000;
const MAX_PARAMETERS: usize = 10;
const MAX_ROUNDS: u64 = 10;
/// A small budget has fewer rounds, so that a candidate gets about this many games.
const GAMES_PER_CANDIDATE: u64 = 400;
/// A candidate that was dropped scores this much under the worst of its round.
const DROPPED_PENALTY: f64 = 0.02;

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The best value of each parameter.
    pub values: Vec<f64>,
    /// The player with those arguments, as [`Tournament::players`] takes it.
    pub player: String,
    /// Its comparison with the middle of the ranges, on deals that the search never saw, unless
    /// the search was cancelled.
    pub comparison: Option<Results>,
}

impl Tournament<'_> {
    /// Searches for the arguments with which the first player wins most against the second, or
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
        let mut tuning = Tuning::new(self, parameters).map_err(Error::of)?;
        let flow = tuning.search(&mut watch, |_| {}).map_err(Error::of)?;
        let (values, player) = tuning.best();
        let confirmed = flow
            .is_continue()
            .then(|| tuning.confirm(&player, watch))
            .transpose()
            .map_err(Error::of)?;
        Ok(Tuned { values, player, comparison: confirmed.map(|run| Results(run.plan.results)) })
    }
}

/// A search under way.
pub struct Tuning<'a> {
    /// The terms of every round.
    tournament: Tournament<'a>,
    parameters: Vec<Parameter>,
    player: String,
    opponent: String,
    search: Search,
    finder: Finder,
    budget: u64,
    games_played: u64,
}

impl<'a> Tuning<'a> {
    /// Checks the parameters and the options.
    pub fn new(tournament: &Tournament<'a>, parameters: &[Parameter]) -> Result<Self> {
        let mut tournament = tournament.clone();
        let options = &mut tournament.options;
        let (player, opponent) = match &options.players[..] {
            [player] => (player.clone(), "random".into()),
            [player, opponent] => (player.clone(), opponent.clone()),
            _ => refuse!("a search takes one player, and at most one opponent"),
        };
        let (budget, deals) = (options.games.unwrap_or(DEFAULT_GAMES), &options.deals);
        if !(1..=MAX_PARAMETERS).contains(&parameters.len()) {
            refuse!("a search takes 1 to {MAX_PARAMETERS} parameters");
        } else if budget < LEAST_GAMES {
            refuse!(
                "--games is the whole budget, and a search needs at least {}",
                grouped(LEAST_GAMES)
            );
        } else if deals.starts.is_some() || deals.sizes.len() > 1 || deals.densities.len() > 1 {
            refuse!(
                "a search needs fresh deals of one kind\nit takes one --size and one --density, and no --starts"
            );
        }
        parameters.iter().try_for_each(Parameter::check)?;
        (options.is_search, options.sprt, options.adjudicate) =
            (true, None, options.adjudicate.or(Some(true)));
        let (search, finder) =
            (Search::new(parameters.len(), !deals.seed.unwrap_or(1)), Finder::new(options.limits));
        Ok(Self {
            tournament,
            parameters: parameters.into(),
            player,
            opponent,
            search,
            finder,
            budget,
            games_played: 0,
        })
    }

    /// The players' files. This fails if a player cannot be found, or refuses an end of a range.
    pub fn files(&mut self) -> Result<Vec<PathBuf>> {
        let [low, high] = [0.0, 1.0]
            .map(|share| self.player_with(&self.values_at(&vec![share; self.parameters.len()])));
        let mut ends = self.tournament.clone();
        ends.options.players = vec![
            format!("low={low}"),
            format!("high={high}"),
            format!("the opponent={}", self.opponent),
        ];
        let plan = ends.plan_with(std::mem::take(&mut self.finder))?;
        let files =
            plan.players.iter().flatten().flat_map(|player| player.files.paths.clone()).collect();
        self.finder = plan.finder;
        Ok(files)
    }

    /// Spends four fifths of the budget on rounds of candidates. `on_dropped` is told of each round's
    /// run in which one was withdrawn.
    pub fn search(
        &mut self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
        mut on_dropped: impl FnMut(&Run),
    ) -> Result<ControlFlow<()>> {
        let (games, count) = (self.budget * 4 / 5, 8 + 2 * self.parameters.len());
        let rounds = (games / (GAMES_PER_CANDIDATE * count as u64)).clamp(3, MAX_ROUNDS);
        let mut seeds = Dice::new(self.tournament.options.deals.seed.unwrap_or(1));
        for round in 0..rounds {
            let points =
                if round < 2 { self.search.spread(count) } else { self.search.promising(count) };
            let candidates: Vec<Vec<f64>> =
                points.iter().map(|point| self.values_at(point)).collect();
            let words: IndexSet<String> =
                candidates.iter().map(|values| self.player_with(values)).collect();
            // The opponent leads the gauntlet, and so has the same dice against every candidate.
            let players = [format!("the opponent={}", self.opponent)].into_iter().chain(
                (1..).zip(&words).map(|(number, word)| format!("candidate {number}={word}")),
            );
            let each = (games / rounds / words.len() as u64 / 2).max(1) * 2;
            let run = self.play(
                self.tournament.clone().seed(seeds.bits()).games(each),
                Format::Gauntlet,
                players.collect(),
                &mut watch,
            )?;
            if !run.is_finished {
                return Ok(ControlFlow::Break(()));
            }
            let rates: Vec<Option<f64>> =
                run.plan.results.iter().map(|result| Some(1.0 - result.win_rate()?)).collect();
            if rates.contains(&None) {
                on_dropped(&run);
            }
            check_round(&run, round)?;
            // A score of 0 for a dropped candidate would bend the model far from where it lies.
            let Some(worst) = rates.iter().flatten().copied().reduce(f64::min) else { continue };
            let scores: Vec<_> = candidates
                .iter()
                .map(|values| {
                    let rate = words
                        .get_index_of(&self.player_with(values))
                        .and_then(|index| rates[index]);
                    (
                        self.parameters
                            .iter()
                            .zip(values)
                            .map(|(parameter, &value)| parameter.share_of(value))
                            .collect(),
                        rate.unwrap_or(worst - DROPPED_PENALTY),
                    )
                })
                .collect();
            self.search.learn(round, scores.into_iter());
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The best values so far, or else the middle of the ranges, and the player that has them.
    pub fn best(&mut self) -> (Vec<f64>, String) {
        let point = self.search.best().unwrap_or(vec![0.5; self.parameters.len()]);
        let values = self.values_at(&point);
        let player = self.player_with(&values);
        (values, player)
    }

    /// Spends the rest of the budget on comparing `player` with the middle of the ranges. The search
    /// has used other seeds than the one that was given.
    pub fn confirm(
        &mut self,
        player: &str,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        let middle = self.player_with(&self.values_at(&vec![0.5; self.parameters.len()]));
        let players = vec![player.into(), format!("middle={middle}"), self.opponent.clone()];
        let each = (self.budget.saturating_sub(self.games_played) / 4).max(1) * 2;
        self.play(self.tournament.clone().games(each), Format::Comparison, players, watch)
    }

    fn play(
        &mut self,
        mut tournament: Tournament,
        format: Format,
        players: Vec<String>,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Run> {
        (tournament.options.format, tournament.options.players) = (format, players);
        let mut run =
            Run::new(tournament.plan_with(std::mem::take(&mut self.finder))?, Default::default());
        let _ = run.play(|progress| {
            watch(&Progress {
                games_played: self.games_played + progress.games_played,
                games_planned: self.budget,
                ..*progress
            })
        })?;
        (self.finder, self.games_played) =
            (std::mem::take(&mut run.plan.finder), self.games_played + run.games_played);
        Ok(run)
    }

    fn values_at(&self, point: &[f64]) -> Vec<f64> {
        self.parameters.iter().zip(point).map(|(parameter, &share)| parameter.at(share)).collect()
    }

    /// The player with these arguments, after any that it has already.
    fn player_with(&self, values: &[f64]) -> String {
        let (player, values) =
            (&self.player, values.iter().map(f64::to_string).collect::<Vec<_>>());
        if player.starts_with("cmd:") || player.contains("=cmd:") {
            return format!("{player} {}", values.join(" "));
        }
        let has_arguments =
            player.rsplit(['/', '\\']).next().is_some_and(|name| name.contains(':'));
        format!("{player}{}{}", if has_arguments { "," } else { ":" }, values.join(","))
    }
}

/// Fails if the opponent is broken, or if no candidate of the first round could play.
fn check_round(run: &Run, round: u64) -> Result<(), Error> {
    let withdrawals: Vec<_> =
        run.incidents.iter().filter_map(|incidents| incidents.withdrawal.as_ref()).collect();
    let message = match withdrawals.iter().find(|withdrawal| withdrawal.role == Role::Player) {
        Some(withdrawal) => format!("the opponent was withdrawn: it {}", withdrawal.reason),
        None if round == 0 && withdrawals.len() == run.incidents.len() => {
            format!(
                "no candidate could play: the first {}\ndoes the player take its arguments in this order, and as these numbers?",
                withdrawals[0].reason
            )
        }
        None => return Ok(()),
    };
    Err(Error::new(ErrorKind::Stopped, message))
}
