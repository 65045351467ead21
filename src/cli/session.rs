//! Plays the matchups of `run` or `tournament`, and loses nothing however that ends.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::exit::{Exit, is_closed_pipe};
use super::incidents;
use super::monitor::{Monitor, TICK, warn_before_playing};
use super::options::{GauntletOptions, Shard};
use super::plan::Planned;
use super::run_files::RunFiles;
use super::terminal::{self, Screen};
use crate::platform::signals;
use crate::referee::{Fixture, Gauntlet, Score, Step};
use crate::report::{Row, caveats, games, log};
use crate::text::{counted, grouped};

const CHECKPOINT_PERIOD: Duration = Duration::from_secs(5);

/// Prints a command's own tables of some rows.
pub type Presenter = fn(&[Row], Screen) -> Result<()>;

/// One run, from its first game to its last file.
pub struct Session {
    plan: Vec<Planned>,
    /// The plan's rows, as far as their games have been played and logged.
    rows: Vec<Row>,
    scores: Vec<Score>,
    took: Duration,
    shard: Shard,
    jobs: usize,
    files: RunFiles,
}

impl Session {
    /// Checks all that can be checked before the first game.
    pub fn open(
        mut plan: Vec<Planned>,
        options: &GauntletOptions,
        standings: Option<&PathBuf>,
    ) -> Result<Self> {
        let shard = options.shard;
        let first_row = |planned: &Planned| Row {
            first_pair: shard.of(planned.row.total_games / 2).start,
            ..planned.row.clone()
        };
        let mut rows: Vec<Row> = plan.iter().map(first_row).collect();
        let inputs: Vec<_> =
            plan.iter().flat_map(|planned| &planned.files).chain(&options.deals.starts).collect();
        let files = RunFiles::open(options, standings, &inputs, &mut rows)?;
        plan.iter_mut().zip(&rows).for_each(|(planned, row)| planned.row = row.clone());

        let has_programs = plan.iter().flat_map(|planned| &planned.programs).any(Option::is_some);
        let jobs =
            if has_programs { options.work.jobs_for_programs() } else { options.work.jobs() };
        warn_before_playing(&plan[0], options, jobs, files.screen);
        Ok(Self { plan, rows, scores: Vec::new(), took: Duration::ZERO, shard, jobs, files })
    }

    /// Plays, saves, and then has `present` print the results.
    pub fn conduct(mut self, present: Presenter) -> Result<Exit> {
        signals::defer();
        let clock = Instant::now();
        let played = self.play();
        self.took = clock.elapsed();
        match played {
            Ok(Exit::Done) => self.finish(present),
            cut_short => self.stop(cut_short, present),
        }
    }

    /// The results are shown even if they cannot be saved.
    fn finish(&mut self, present: Presenter) -> Result<Exit> {
        let saved = self.files.finish(&self.rows);
        let shown = self.show(&self.rows, present);
        if !self.shard.is_whole() {
            self.files.screen.hint("this is one shard; `gauntlet merge` joins their files");
        }
        saved.and(shown)?;
        Ok(Exit::failed_if(self.rows.iter().any(|row| row.withdrawn)))
    }

    /// Saves and shows the games so far, after an interrupt or an error.
    fn stop(&self, cause: Result<Exit>, present: Presenter) -> Result<Exit> {
        let begun: Vec<Row> = self.rows.iter().filter(|row| row.tally.pairs > 0).cloned().collect();
        if cause.is_err() && begun.is_empty() {
            incidents::report(&self.plan, &self.scores, self.files.screen)?;
            return cause;
        }
        let saved = self.files.checkpoint(&self.rows);
        if cause.as_ref().is_err_and(is_closed_pipe) {
            return cause;
        }
        let shown = self.show(&begun, present);
        saved?;
        let (so_far, advice) = (counted(games(&begun), "game"), self.files.how_to_resume());
        terminal::note(&format!("stopped after {so_far}{advice}"));
        cause.and_then(|exit| shown.map(|()| exit))
    }

    /// A reader that has had enough changes no exit status.
    fn show(&self, rows: &[Row], present: Presenter) -> Result<()> {
        let screen = self.files.screen;
        let shown = if rows.is_empty() { Ok(()) } else { present(rows, screen) };
        let shown = shown.and_then(|()| incidents::report(&self.plan, &self.scores, screen));
        if shown.as_ref().is_err_and(is_closed_pipe) {
            return Ok(());
        }
        self.comment(rows);
        shown
    }

    fn play(&mut self) -> Result<Exit> {
        let fixtures: Vec<Fixture> =
            self.plan.iter().map(|planned| self.fixture(planned)).collect();
        let wanted: u64 =
            fixtures.iter().map(|fixture| 2 * (fixture.pairs.end - fixture.pairs.start)).sum();
        let mut monitor = Monitor::new(&self.rows, wanted, self.files.screen);
        let mut gauntlet = Gauntlet::start(fixtures, self.jobs)?;
        self.scores = gauntlet.scores().to_vec();
        let (mut current, mut last_checkpoint) = (0, Instant::now());
        loop {
            let step = gauntlet.advance(TICK);
            // What came in after a signal may be the signal's doing.
            if signals::interrupted() {
                return Ok(Exit::Interrupted);
            }
            match step? {
                Step::Finished => return Ok(Exit::Done),
                Step::Waiting => {}
                Step::Scored { matchup, log } => match self.files.log(matchup, &log) {
                    Err(_) if signals::interrupted() => return Ok(Exit::Interrupted),
                    Err(error) => return Err(error),
                    Ok(()) => {
                        self.record(matchup, &gauntlet.scores()[matchup]);
                        current = matchup;
                    }
                },
            }
            monitor.watch_programs(&self.plan[current], &self.scores[current]);
            monitor.show_progress(&self.rows, current);
            if last_checkpoint.elapsed() + TICK >= CHECKPOINT_PERIOD {
                last_checkpoint = Instant::now();
                if let Err(error) = self.files.checkpoint(&self.rows) {
                    monitor.missed_checkpoint(&error);
                }
            }
        }
    }

    fn record(&mut self, matchup: usize, score: &Score) {
        let row = &mut self.rows[matchup];
        (row.tally, row.withdrawn) = (score.tally, score.withdrawal.is_some());
        self.scores[matchup].clone_from(score);
    }

    fn fixture(&self, Planned { row, matchup, .. }: &Planned) -> Fixture {
        Fixture {
            pairs: self.shard.of(row.total_games / 2),
            played: row.tally,
            sprt: row.sprt,
            scribe: self.files.has_log().then(|| log::scribe(row)),
            ..Fixture::whole(matchup.clone(), row.total_games / 2)
        }
    }

    /// Says how fast it went, and what to make of the results.
    fn comment(&self, rows: &[Row]) {
        let screen = self.files.screen;
        let played = games(&self.rows) - games(self.plan.iter().map(|planned| &planned.row));
        if played > 0 && !screen.quiet {
            let (seconds, games) = (self.took.as_secs_f64(), counted(played, "game"));
            let speed = grouped((played as f64 / seconds).round() as u64);
            terminal::aside(format_args!("\n{games} in {seconds:.2} s: {speed} games a second"));
        }
        if self.shard.is_whole() {
            let games = rows.chunk_by(|a, b| a.setting.game == b.setting.game);
            games.flat_map(caveats::of).for_each(|caveat| screen.hint(&caveat));
        }
    }
}
