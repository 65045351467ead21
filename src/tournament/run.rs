//! The one way to conduct a run, for the command line, the library, a search and grading alike.
//! However the run ends, the games that were scored are saved.

use std::fmt::{self, Debug};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::incidents::{TRIAL_PAIRS, Withdrawal};
use super::resuming::PreviousRun;
use super::sample::play_samples;
use super::{Entry, Incidents, MatchupRow, Plan, Procedure, RunOutputs};
use crate::Error;
use crate::game::Size;
use crate::platform::interrupt::interrupted;
use crate::referee::{Batch, Scheduler, SmallestGames, TICK, Task, Workers};
use crate::results::stats::Sprt;
use crate::results::{MatchupResult, games, log};

const CHECKPOINT_PERIOD: Duration = Duration::from_secs(5);

/// A plan being played. A game counts in the results only once it has been logged.
pub struct Run {
    pub plan: Plan,
    pub outputs: RunOutputs,
    /// The games of this run, without any that it resumed from.
    pub games_played: u64,
    /// Whether there is nothing left to play.
    pub is_finished: bool,
    /// Whether the players were examined, and any earlier games taken over, before it was stopped.
    pub has_begun: bool,
    /// What could not be checked of the earlier games.
    pub notes: Vec<String>,
    /// The time that the games took.
    pub took: Duration,
    /// The error that ended the games, or kept them from being saved.
    pub failure: Option<anyhow::Error>,
}

/// Whoever follows a run.
pub trait Watcher {
    /// Is called at least once a [`TICK`], and stops the run by breaking.
    fn progress(&mut self, progress: &Progress) -> ControlFlow<()>;

    /// Is called when all is ready for the first game.
    fn begin(&mut self, _run: &Run) {}
}

impl<F: FnMut(&Progress) -> ControlFlow<()>> Watcher for F {
    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        self(progress)
    }
}

/// How far a run has come.
pub struct Progress<'a> {
    /// The row that was last scored.
    pub(crate) row: &'a MatchupRow,
    /// In a comparison, the old player's row.
    pub(crate) baseline: Option<&'a MatchupRow>,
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
        &self.row.result
    }
}

impl Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("games_played", &self.games_played)
            .field("games_planned", &self.games_planned)
            .field("matchup", self.matchup())
            .finish()
    }
}

impl Run {
    /// Examines the players, takes over any earlier games, plays the rest, and writes the outputs. If
    /// the watcher breaks, it leaves a checkpoint instead.
    ///
    /// An error comes before the first game. A later one is the run's `failure`, so that the games
    /// up to it can still be shown.
    pub fn conduct(
        plan: Plan,
        outputs: RunOutputs,
        previous: Option<PreviousRun>,
        watcher: &mut dyn Watcher,
    ) -> Result<Self> {
        let mut run = Self {
            plan,
            outputs,
            games_played: 0,
            is_finished: false,
            has_begun: false,
            notes: Vec::new(),
            took: Duration::ZERO,
            failure: None,
        };
        if run.examine(previous.as_ref(), watcher)?.is_break() {
            return Ok(run);
        }
        if let Some(previous) = previous {
            run.notes = previous.fill(&mut run.plan)?;
        }
        run.outputs.begin(&run.plan)?;
        for row in run.plan.rows_mut() {
            row.incidents = Incidents::after(&row.result.tally);
        }
        run.has_begun = true;
        watcher.begin(&run);

        let clock = Instant::now();
        run.failure = run.play(watcher).err();
        run.took = clock.elapsed();
        if run.is_finished {
            run.find_divergences();
        }
        Ok(run)
    }

    /// Conducts a run that has no files and no earlier games. Any failure is an error.
    pub fn in_memory(
        plan: Plan,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let mut run = Self::conduct(plan, RunOutputs::default(), None, &mut watch)?;
        run.failure.take().map_or(Ok(run), Err)
    }

    fn examine(
        &mut self,
        previous: Option<&PreviousRun>,
        watcher: &mut dyn Watcher,
    ) -> Result<ControlFlow<()>> {
        let plan = &mut self.plan;
        if plan.procedure.skips_examination {
            return Ok(ControlFlow::Continue(()));
        }
        // Which of the earlier games still count is not known yet, so this is an estimate.
        let shares = plan.rows().map(|row| plan.pairs(&row.result));
        let all_games: u64 = shares.map(|pairs| 2 * (pairs.end - pairs.start)).sum();
        let earlier_games = previous.map_or(0, |previous| games(&previous.rows));
        let games_planned = all_games.saturating_sub(earlier_games).max(2);
        plan.examine(plan.procedure.identifies_players || self.outputs.has_any(), |row| {
            watcher.progress(&Progress { row, baseline: None, games_played: 0, games_planned })
        })
    }

    /// Plays the games, and saves them.
    fn play(&mut self, watcher: &mut dyn Watcher) -> Result<()> {
        let played = self.play_batches(watcher);
        for player in self.plan.rows().flat_map(|row| &row.players) {
            player.program.iter().for_each(|program| program.wait_for_processes());
        }
        self.plan.read_timers();
        let results = self.plan.results();
        self.is_finished = matches!(played, Ok(ControlFlow::Continue(())));
        if self.is_finished {
            self.outputs.finish(&results)?;
        } else if played.is_ok() || games(&results) > 0 {
            // A run that failed before its first game has nothing worth saving.
            self.outputs.checkpoint(&results)?;
        }
        played.map(drop)
    }

    /// Starts the workers, and scores their batches in order until all are in or `watch` breaks.
    fn play_batches(&mut self, watcher: &mut dyn Watcher) -> Result<ControlFlow<()>> {
        let tasks: Vec<Task> = self.plan.entries.iter().map(|entry| self.task(entry)).collect();
        let mut games_planned = 0;
        for (entry, task) in self.plan.entries.iter().zip(&tasks) {
            let pairs = task.pairs.end - task.pairs.start;
            games_planned += 2 * pairs * entry.rows().count() as u64;
        }
        let mut report = |row: &MatchupRow, baseline: Option<&MatchupRow>, games_played| {
            watcher.progress(&Progress { row, baseline, games_played, games_planned })
        };

        // The samples come first, so that even an interrupted run knows of a broken player.
        if play_samples(&mut self.plan, |row| report(row, None, 0))?.is_break() {
            return Ok(ControlFlow::Break(()));
        }

        let scheduler = Scheduler::start(tasks, self.plan.jobs())?;
        let mut current = 0;
        let mut last_checkpoint = Instant::now();
        scheduler.supervise(|batch| {
            if let Some((index, batch)) = batch {
                current = index;
                if self.record_batch(index, batch)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                let result = &self.plan.entries[index].row.result;
                if result.withdrawn || result.is_decided() {
                    scheduler.end_task(index);
                }
            }

            let entry = &self.plan.entries[current];
            if report(&entry.row, entry.baseline.as_ref(), self.games_played).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            if last_checkpoint.elapsed() + TICK >= CHECKPOINT_PERIOD {
                self.outputs.try_checkpoint(&self.plan);
                last_checkpoint = Instant::now();
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// The scheduler's task for the pairs of an entry that are still to be played.
    fn task(&self, entry: &Entry) -> Task {
        let result = &entry.row.result;
        let share = self.plan.pairs(result);
        let start = result.first_pair + result.tally.pairs;
        let end = if result.is_decided() { start } else { share.end };
        let encoders = if self.outputs.has_log() {
            entry.rows().map(|row| log::encoder(&row.result)).collect()
        } else {
            Vec::new()
        };
        Task {
            matchup: entry.matchup.clone(),
            pairs: start..end,
            trial_end: share.start + trial_pairs(result),
            period: result.sprt.map(|_| Sprt::PERIOD),
            least_claim: self.plan.procedure.least_claim,
            encoders,
        }
    }

    /// Logs and scores a batch of one entry. It breaks if nobody reads the output any longer, or if
    /// an interrupt made the log fail.
    fn record_batch(&mut self, index: usize, mut batch: Batch) -> Result<ControlFlow<()>> {
        let entry = &mut self.plan.entries[index];
        for player in entry.rows().flat_map(|row| &row.players) {
            player.check_unedited()?;
        }
        match self.outputs.log(entry, &batch) {
            Ok(true) => {}
            Err(error) if !interrupted() => return Err(error),
            _ => return Ok(ControlFlow::Break(())),
        }

        let procedure = &self.plan.procedure;
        self.games_played += batch.tally.games() * entry.rows().count() as u64;
        // Both rows are scored before an error is returned, so that they count the same games.
        let mut baseline_scored = Ok(());
        if let (Some(old), Some(compared), Some(baseline)) =
            (&mut entry.baseline, batch.baseline.take(), &mut entry.row.result.baseline)
        {
            baseline.add(compared.differences, Some(compared.luck));
            entry.row.incidents.chose_differently |= compared.chose_differently;
            entry.row.incidents.split_games.extend(compared.split_games.0);
            baseline_scored = score(old, compared.batch, procedure);
        }
        score(&mut entry.row, batch, procedure).and(baseline_scored)?;

        // A withdrawal from either row of a comparison ends both.
        let withdrawal = entry.rows().find_map(|row| {
            let Withdrawal { role, reason } = row.incidents.withdrawal.as_ref()?;
            Some(format!("{} was withdrawn: it {reason}", row.players[*role].id.label))
        });
        for row in entry.rows_mut() {
            row.result.withdrawn = withdrawal.is_some();
            row.result.details.withdrawal.clone_from(&withdrawal);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Replays the smallest games that one player of a comparison won and the other lost, to find
    /// where their moves first differ.
    fn find_divergences(&mut self) {
        let mut smallest = SmallestGames::default();
        for entry in &self.plan.entries {
            smallest.extend(entry.row.incidents.split_games.0.iter().cloned());
        }
        for Entry { row, matchup, .. } in &mut self.plan.entries {
            let Some(baseline) = &mut row.result.baseline else { continue };
            let games = row.incidents.split_games.0.iter().filter(|game| smallest.0.contains(game));
            let mut numbers = games.map(|(_, number)| *number).take_while(|_| !interrupted());
            baseline.divergences = matchup.divergences(&mut numbers);
            baseline.divergences.sort_by_cached_key(|divergence| Size::of(&divergence.position));
        }
    }
}

/// Adds a batch to a row. Fails if the batch holds a halt that stops the run.
fn score(row: &mut MatchupRow, batch: Batch, procedure: &Procedure) -> Result<(), Error> {
    row.result.tally += batch.tally;
    if let Some(luck) = &mut row.luck {
        *luck += batch.luck.sums;
    }
    for forfeit in &batch.forfeits {
        let kept = &mut row.result.details.forfeits[forfeit.role()];
        if kept.len() < procedure.reasons_kept {
            kept.push(forfeit.clone());
        }
    }
    row.incidents.add(batch, &row.result.tally, trial_pairs(&row.result), procedure.forfeit_limit)
}

/// The length of a matchup's opening trial, which is shorter in a very short matchup.
fn trial_pairs(result: &MatchupResult) -> u64 {
    TRIAL_PAIRS.min(result.total_games / 2)
}
