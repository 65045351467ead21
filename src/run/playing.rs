//! Plays a plan, and loses nothing however that ends.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::incidents::TRIAL_PAIRS;
use super::{Format, Incidents, Outputs, Plan};
use crate::Error;
use crate::game::Size;
use crate::platform::interrupt::interrupted;
use crate::referee::{Batch, Scheduler, SmallestGames, Task};
use crate::results::{MatchupResult, games, log};
use crate::stats::Sprt;

/// The longest time between two reports of progress.
const TICK: Duration = Duration::from_millis(50);
const CHECKPOINT_PERIOD: Duration = Duration::from_secs(5);

/// Fewer pairs of a candidate are not worth starting a second process for.
const CANDIDATE_CLAIM: u64 = 2_000;

/// A plan being played. Its results count just the games that have also been logged.
pub struct Run {
    pub plan: Plan,
    /// For each matchup.
    pub incidents: Vec<Incidents>,
    pub outputs: Outputs,
    /// The games of this run, without any that it resumed from.
    pub games_played: u64,
    /// Whether there is nothing left to play.
    pub is_finished: bool,
}

/// How far a run has come.
pub struct Progress<'a> {
    pub(crate) run: &'a Run,
    /// The matchup that was last scored.
    pub(crate) index: usize,
    pub(crate) games_played: u64,
    pub(crate) games_planned: u64,
}

impl Progress<'_> {
    /// The games that have been scored.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }

    /// The games that the run set out to play. A withdrawal ends it with fewer.
    pub fn games_planned(&self) -> u64 {
        self.games_planned
    }

    /// The matchup that is being played, as it stands.
    pub fn matchup(&self) -> &MatchupResult {
        &self.run.plan.results[self.index]
    }
}

impl Run {
    /// Plays nothing yet.
    pub fn new(plan: Plan, outputs: Outputs) -> Self {
        let incidents = plan.results.iter().map(|result| Incidents::after(&result.tally)).collect();
        Self { plan, incidents, outputs, games_played: 0, is_finished: false }
    }

    /// Plays until all is played, and writes the outputs. If `watch` breaks, or on an error, it
    /// leaves a checkpoint instead.
    pub fn play(
        &mut self,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let played = self.play_batches(watch);
        match played {
            Ok(ControlFlow::Continue(())) => self.outputs.finish(&self.plan.results)?,
            Err(_) if games(&self.plan.results) == 0 => {}
            _ => self.outputs.checkpoint(&self.plan.results)?,
        }
        played
    }

    fn play_batches(
        &mut self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (rows, tasks): (Vec<usize>, Vec<Task>) = (0..self.plan.results.len())
            .filter_map(|index| Some((index, self.task(index)?)))
            .unzip();
        let games = |(&index, task): (&usize, &Task)| {
            2 * (task.pairs.end - task.pairs.start) * self.plan.rows_with(index).len() as u64
        };
        let games_planned = rows.iter().zip(&tasks).map(games).sum();
        let scheduler = Scheduler::start(tasks, self.plan.jobs())?;
        let (mut index, mut last_checkpoint) = (0, Instant::now());
        while !scheduler.is_finished() {
            // A batch that ends after an interrupt may show the signal's doing, not the players'.
            if let Some((task, batch)) = scheduler.next_batch(TICK).filter(|_| !interrupted()) {
                index = rows[task];
                if self.take(index, batch)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                if self.plan.results[index].withdrawn || self.plan.results[index].is_decided() {
                    scheduler.end_task(task);
                }
            }
            if watch(&Progress { run: self, index, games_played: self.games_played, games_planned })
                .is_break()
                || interrupted()
            {
                return Ok(ControlFlow::Break(()));
            }
            if last_checkpoint.elapsed() + TICK >= CHECKPOINT_PERIOD {
                self.outputs.try_checkpoint(&self.plan.results);
                last_checkpoint = Instant::now();
            }
        }
        self.is_finished = true;
        Ok(ControlFlow::Continue(()))
    }

    fn task(&self, index: usize) -> Option<Task> {
        let (result, rows) = (&self.plan.results[index], self.plan.rows_with(index));
        let (share, start) = (self.plan.pairs(result), result.first_pair + result.tally.pairs);
        Some(Task {
            matchup: self.plan.matchups[index].clone()?,
            pairs: start..if result.is_decided() { start } else { share.end },
            trial_end: share.start + trial_pairs(result),
            period: result.sprt.map(|_| Sprt::PERIOD),
            least_claim: if self.plan.options.is_search && result.baseline.is_none() {
                CANDIDATE_CLAIM
            } else {
                1
            },
            encoders: self.plan.results[rows]
                .iter()
                .filter(|_| self.outputs.has_log())
                .map(log::encoder)
                .collect(),
        })
    }

    /// Logs and scores a batch. It breaks if there is no more use in playing.
    fn take(&mut self, index: usize, mut batch: Batch) -> Result<ControlFlow<()>> {
        let rows = self.plan.rows_with(index);
        self.plan.players[rows.clone()]
            .iter()
            .flatten()
            .try_for_each(|player| player.check_unedited())?;
        match self.outputs.log(index, &batch) {
            Ok(true) => {}
            Err(error) if !interrupted() => return Err(error),
            _ => return Ok(ControlFlow::Break(())),
        }
        let mut baseline_scored = Ok(());
        if let Some((own, compared)) =
            self.plan.results[index].baseline.as_mut().zip(batch.baseline.take())
        {
            own.differences += compared.differences;
            self.incidents[index].chose_differently |= compared.chose_differently;
            self.incidents[index].split_games.extend(compared.split_games.0);
            baseline_scored = self.score(index + 1, compared.batch);
        }
        self.score(index, batch).and(baseline_scored)?;
        let withdrawn =
            self.incidents[rows.clone()].iter().any(|incidents| incidents.withdrawal.is_some());
        self.plan.results[rows].iter_mut().for_each(|result| result.withdrawn = withdrawn);
        Ok(ControlFlow::Continue(()))
    }

    fn score(&mut self, index: usize, batch: Batch) -> Result<(), Error> {
        let result = &mut self.plan.results[index];
        result.tally += batch.tally;
        self.games_played += batch.tally.games();
        let is_candidate =
            self.plan.options.is_search && self.plan.options.format != Format::Comparison;
        self.incidents[index].add(batch, &result.tally, trial_pairs(result), is_candidate)
    }

    /// Replays the smallest games that a comparison's players split, to find where they parted.
    pub fn find_divergences(&mut self) {
        let mut smallest = SmallestGames::default();
        self.incidents
            .iter()
            .for_each(|incidents| smallest.extend(incidents.split_games.0.iter().cloned()));
        for (index, incidents) in self.incidents.iter().enumerate() {
            let games = incidents.split_games.0.iter().filter(|game| smallest.0.contains(game));
            let mut numbers = games.map(|(_, number)| *number).take_while(|_| !interrupted());
            if let (Some(matchup), Some(baseline)) =
                (&self.plan.matchups[index], &mut self.plan.results[index].baseline)
            {
                baseline.divergences = matchup.divergences(&mut numbers);
                baseline
                    .divergences
                    .sort_by_cached_key(|divergence| Size::of(&divergence.position));
            }
        }
    }
}

fn trial_pairs(result: &MatchupResult) -> u64 {
    TRIAL_PAIRS.min(result.total_games / 2)
}
