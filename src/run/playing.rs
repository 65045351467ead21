//! Plays a plan, and loses nothing however that ends.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::incidents::{TRIAL_PAIRS, Withdrawal};
use super::{Incidents, Outputs, Plan};
use crate::failure::Halt;
use crate::platform::interrupt::interrupted;
use crate::referee::{Batch, Scheduler, Task};
use crate::results::{MatchupResult, games, log};
use crate::stats::Sprt;
use crate::{Error, ErrorKind};

/// The longest time between two reports of progress.
const TICK: Duration = Duration::from_millis(50);
const CHECKPOINT_PERIOD: Duration = Duration::from_secs(5);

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
    games_planned: u64,
}

impl Progress<'_> {
    /// The games that have been scored.
    pub fn games_played(&self) -> u64 {
        self.run.games_played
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
        let tasks: Vec<Task> = (0..self.plan.results.len()).map(|index| self.task(index)).collect();
        let games_planned = tasks.iter().map(|task| 2 * (task.pairs.end - task.pairs.start)).sum();
        let scheduler = Scheduler::start(tasks, self.plan.jobs())?;
        let (mut index, mut last_checkpoint) = (0, Instant::now());
        while !scheduler.is_finished() {
            // A batch that ends after an interrupt may show the signal's doing, not the players'.
            if let Some((next, batch)) = scheduler.next_batch(TICK).filter(|_| !interrupted()) {
                index = next;
                self.plan.players[index].iter().try_for_each(|player| player.check_unedited())?;
                match self.outputs.log(index, &batch.log) {
                    Ok(true) => self.score(index, batch)?,
                    Err(error) if !interrupted() => return Err(error),
                    _ => return Ok(ControlFlow::Break(())),
                }
                if self.plan.results[index].withdrawn || self.plan.results[index].is_decided() {
                    scheduler.end_task(index);
                }
            }
            if watch(&Progress { run: self, index, games_planned }).is_break() || interrupted() {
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

    fn task(&self, index: usize) -> Task {
        let result = &self.plan.results[index];
        let (share, start) = (self.plan.pairs(result), result.first_pair + result.tally.pairs);
        Task {
            matchup: self.plan.matchups[index].clone(),
            pairs: start..if result.is_decided() { start } else { share.end },
            trial_end: share.start + trial_pairs(result),
            period: result.sprt.map(|_| Sprt::PERIOD),
            encoder: self.outputs.has_log().then(|| log::encoder(result)),
        }
    }

    fn score(&mut self, index: usize, batch: Batch) -> Result<(), Error> {
        let (result, incidents) = (&mut self.plan.results[index], &mut self.incidents[index]);
        result.tally += batch.tally;
        self.games_played += batch.tally.games();
        incidents.add(batch.forfeits, batch.has_moved, &result.tally, trial_pairs(result));
        match batch.halt {
            Some((_, Halt::Stop(reason))) => return Err(Error::new(ErrorKind::Stopped, reason)),
            Some((role, halt)) => {
                incidents.withdrawal = Some(Withdrawal { role, reason: halt.to_string() })
            }
            None => {}
        }
        result.withdrawn = incidents.withdrawal.is_some();
        Ok(())
    }
}

fn trial_pairs(result: &MatchupResult) -> u64 {
    TRIAL_PAIRS.min(result.total_games / 2)
}
