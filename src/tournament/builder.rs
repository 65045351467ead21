//! The library's way to set up a run and play it.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use super::registry::AnyGame;
use super::resuming::{PreviousRun, Reuse};
use super::{
    Entry, Finder, Format, OutputPaths, Plan, Procedure, Progress, Registry, Run, RunOptions,
    RunOutputs, Shard, Watcher,
};
use crate::error::refuse;
use crate::files::Notify;
use crate::game::catch_unsolvable;
use crate::referee::{DealFilter, PlayedGame};
use crate::results::stats::{Sprt, Unit};
use crate::results::{Nature, Results};
use crate::text::numbers::{MAX_GAMES, MAX_JOBS, MAX_TIME, Sizes};
use crate::text::terms::{
    DEAL, DENSITY, GAMES, JOBS, MOVE_TIME, SHARD, SIZE, SPRT, SPRT_IN_POINTS, STARTS,
};
use crate::{Density, Error, ErrorKind};

/// How many of a player's forfeits in one matchup keep their reasons.
const REASONS_KEPT: usize = 10_000;

/// Some players in one game, and the terms on which they meet.
///
/// Each method is the command line's option of the same name, and has the same default.
#[derive(Clone, Debug)]
#[must_use = "call `run`"]
pub struct Tournament<'a> {
    games: Vec<&'a dyn AnyGame>,
    pub(crate) options: RunOptions,
    earlier: Option<(&'a Results, Reuse)>,
    /// The player that a search confirms its result against.
    pub(super) baseline: Option<String>,
}

impl<'a> Tournament<'a> {
    /// All against all, as in `gauntlet tournament`.
    ///
    /// # Errors
    /// If the registry has no such game.
    pub fn new(registry: &'a Registry, game: &str) -> Result<Self, Error> {
        Ok(Self {
            games: vec![registry.find(game)?],
            options: RunOptions::default(),
            earlier: None,
            baseline: None,
        })
    }

    /// The first player against each of the others, or alone against `random`, as in `gauntlet run`.
    ///
    /// # Errors
    /// If the registry has no such game.
    pub fn gauntlet(registry: &'a Registry, game: &str) -> Result<Self, Error> {
        Ok(Self::new(registry, game)?.with(|options| options.format = Format::Gauntlet))
    }

    /// `new` and `old` against each of the [`players`](Self::players), or against `random`, on the
    /// same deals, as in `gauntlet compare`. The results of `new` have a
    /// [`difference`](crate::MatchupResult::difference).
    ///
    /// # Errors
    /// If the registry has no such game.
    pub fn comparison(
        registry: &'a Registry,
        game: &str,
        new: &str,
        old: &str,
    ) -> Result<Self, Error> {
        Ok(Self::new(registry, game)?
            .players([new, old])
            .with(|options| options.format = Format::Comparison))
    }

    /// All against all, in each game.
    pub(crate) fn of_every_game(registry: &'a Registry) -> Self {
        Self {
            games: registry.games().collect(),
            options: RunOptions::default(),
            earlier: None,
            baseline: None,
        }
    }

    fn with(mut self, change: impl FnOnce(&mut RunOptions)) -> Self {
        change(&mut self.options);
        self
    }

    /// Adds players, each written as on the command line: a strategy, a file, a folder or
    /// `cmd:COMMAND`, after an optional `label=`. Without any, every quick strategy plays.
    pub fn players(self, players: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.with(|options| {
            options.players.extend(players.into_iter().map(|player| player.as_ref().into()))
        })
    }

    /// Sets the games in each matchup. An odd number is rounded up.
    pub fn games(self, games: u64) -> Self {
        self.with(|options| options.games = Some(games))
    }

    /// Sets the seed of the deals and the dice.
    pub fn seed(self, seed: u64) -> Self {
        self.with(|options| options.deals.seed = Some(seed))
    }

    /// Adds a range of sizes to deal. Several make a sweep.
    pub fn size(self, sizes: RangeInclusive<usize>) -> Self {
        self.with(|options| options.deals.sizes.push(Sizes::from(sizes)))
    }

    /// Adds a density to deal. Several make a sweep.
    pub fn density(self, density: Density) -> Self {
        self.with(|options| options.deals.densities.push(density))
    }

    /// Keeps only the deals that whoever moves first can win: `--deal contested`.
    pub fn contested(self) -> Self {
        self.with(|options| options.deals.kind = Some(DealFilter::Contested))
    }

    /// Uses the positions in a file, in place of deals.
    pub fn starts(self, file: impl Into<PathBuf>) -> Self {
        self.with(|options| options.deals.starts = Some(file.into()))
    }

    /// Sets whether a game ends once no legal play can change its winner.
    pub fn adjudicate(self, adjudicate: bool) -> Self {
        self.with(|options| options.adjudicate = Some(adjudicate))
    }

    /// Sets whether a comparison or a search against `random` takes the luck of its moves out. That
    /// needs [`Game::LUCK`](crate::Game::LUCK), and by default a player that is a program or `mcts`.
    pub fn correct_luck(self, correct: bool) -> Self {
        self.with(|options| options.correct_luck = Some(correct))
    }

    /// Sets a program's time for each reply.
    pub fn move_time(self, time: Duration) -> Self {
        self.with(|options| options.limits.per_move = time)
    }

    /// Sets a program's extra time for the first reply of each process.
    pub fn start_time(self, time: Duration) -> Self {
        self.with(|options| options.limits.to_start = time)
    }

    /// Plays only one of `count` shares of the games. `number` counts from 1, and [`Results::merge`]
    /// joins the shares.
    pub fn shard(self, number: u64, count: u64) -> Self {
        self.with(|options| options.shard = Shard::new(number, count))
    }

    /// Sets the number of threads, which changes no result.
    pub fn jobs(self, jobs: usize) -> Self {
        self.with(|options| options.jobs = Some(jobs))
    }

    /// Stops each matchup once it is clear whether the lead is `low` or `high`, in points of win
    /// rate: `--sprt 0%,0.5%`.
    pub fn sprt(self, low: f64, high: f64) -> Self {
        self.with(|options| options.sprt = Some(Sprt { low, high, unit: Unit::Points }))
    }

    /// Resumes from earlier results, to play more games or to add players to a round robin.
    /// [`Results::notes`] then tells of anything that could not be checked.
    pub fn resume(self, earlier: &'a Results) -> Self {
        Self { earlier: Some((earlier, Reuse::Resume)), ..self }
    }

    /// Like [`resume`](Self::resume), but plays the matchups of changed players again, and drops
    /// those of players that are left out. The results are those of a fresh run.
    pub fn update(self, earlier: &'a Results) -> Self {
        Self { earlier: Some((earlier, Reuse::Update)), ..self }
    }

    /// Times each move, for [`MatchupResult::timing`](crate::MatchupResult::timing). That changes no
    /// result, but a program then gets one request at a time.
    pub fn timings(self) -> Self {
        self.with(|options| options.takes_timings = true)
    }

    /// Plays every game. A broken player is no error: it forfeits, or is withdrawn.
    ///
    /// # Errors
    /// If a player or an option is wrong, or the run cannot go on.
    pub fn run(&self) -> Result<Results, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), and calls `watch` on this thread at least every 50 ms. If that
    /// breaks, the run is cancelled, and the results hold the games so far.
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_with(
        &self,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Results, Error> {
        catch_unsolvable(|| self.play(&mut watch))?.map_err(Error::of)
    }

    /// Plays one game of the run between its two players, as `gauntlet replay` does. The games are
    /// numbered from 0.
    ///
    /// # Errors
    /// If it is not a run of just one matchup, or a player cannot play.
    pub fn replay(&self, number: u64) -> Result<PlayedGame, Error> {
        let play = || -> anyhow::Result<PlayedGame> {
            let plan = self.plan(Procedure::default(), Finder::new(self.options.limits))?;
            let [Entry { baseline: None, matchup, .. }] = &plan.entries[..] else {
                refuse!("`replay` takes two players, one size and one density");
            };
            let game = matchup.play_alone(number);
            Ok(game.map_err(|halt| Error::new(ErrorKind::Stopped, halt.to_string()))?)
        };
        catch_unsolvable(play)?.map_err(Error::of)
    }

    /// Conducts the run for a caller of the library, who gets its notes with the results.
    fn play(&self, watcher: &mut dyn Watcher) -> anyhow::Result<Results> {
        let procedure = Procedure {
            identifies_players: true,
            reasons_kept: REASONS_KEPT,
            ..Procedure::default()
        };
        let finder = Finder::new(self.options.limits);
        let run = self.conduct(procedure, finder, (&OutputPaths::default(), |_| {}), watcher)?;
        if let Some(failure) = run.failure {
            return Err(failure);
        }
        // Without fingerprints, nothing would show that the earlier games are by the same players.
        if let Some((earlier, _)) = self.earlier.filter(|_| !run.has_begun) {
            return Ok(earlier.clone());
        }
        let mut notes = run.notes;
        let natures = [Nature::Restarted, Nature::Random, Nature::Remembers];
        notes.extend(natures.into_iter().filter_map(|nature| run.plan.note_on(nature)));
        notes.extend(run.plan.failures_to_quit());
        Ok(Results::new(run.plan.results(), notes))
    }

    /// Plans the run, and [conducts](Run::conduct) it with these files. Notes on the files go to
    /// `notify`.
    pub(crate) fn conduct(
        &self,
        procedure: Procedure,
        finder: Finder,
        (paths, notify): (&OutputPaths, Notify),
        watcher: &mut dyn Watcher,
    ) -> anyhow::Result<Run> {
        let plan = self.plan(procedure, finder)?;
        let outputs = RunOutputs::open(paths, &plan, notify)?;
        let previous = match self.earlier {
            Some((results, reuse)) => {
                Some(PreviousRun { rows: results.to_vec(), reuse, file: None })
            }
            None => outputs.previous_run()?,
        };
        Run::conduct(plan, outputs, previous, watcher)
    }

    /// Checks the options, finds the players, and lists the matchups. The finder may have prepared
    /// the programs already.
    pub(super) fn plan(&self, procedure: Procedure, finder: Finder) -> anyhow::Result<Plan> {
        self.check()?;
        let mut plan = Plan::new(self.options.clone(), procedure, finder);
        for game in &self.games {
            let mut deals = self.options.deals.clone();
            // Among several games, a density applies only to those that have one.
            if self.games.len() > 1 && !game.has_density() {
                deals.densities.clear();
            }
            game.add_matchups(&mut plan, &deals)?;
        }
        Ok(plan)
    }

    /// Fails if an option is out of range, or does not go with another.
    fn check(&self) -> anyhow::Result<()> {
        let RunOptions { games, jobs, limits, deals, sprt, format, shard, .. } = &self.options;
        if let Some(sprt) = sprt
            && let Err(why) = Sprt::new(sprt.low, sprt.high, sprt.unit)
        {
            refuse!("{SPRT}: {why}");
        }
        if !shard.is_valid() {
            refuse!("{SHARD} takes a number from 1 to the count of shards");
        }
        if !shard.is_whole() && sprt.is_some() {
            refuse!("{SPRT} cannot be used with {SHARD}");
        }
        if limits.to_start > MAX_TIME {
            refuse!("`start_time` is up to a day");
        }
        if *format == Format::Comparison && sprt.is_some_and(|sprt| sprt.unit == Unit::Elo) {
            refuse!(
                "a comparison takes its bounds in points of win rate, such as {SPRT_IN_POINTS}"
            );
        }
        if games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
            refuse!("{GAMES} is from 1 to 10^12");
        }
        if jobs.is_some_and(|jobs| !(1..=MAX_JOBS).contains(&jobs)) {
            refuse!("{JOBS} is from 1 to 1024");
        }
        if limits.per_move.is_zero() || limits.per_move > MAX_TIME {
            refuse!("{MOVE_TIME} is above 0, and up to a day");
        }
        if deals.starts.is_some() && deals.shapes_deals() {
            refuse!("{STARTS} takes the place of {SIZE}, {DENSITY} and {DEAL}");
        }
        if deals.starts.is_some() && self.games.len() > 1 {
            refuse!(
                "{STARTS} holds the positions of one game\nname it: `gauntlet tournament GAME`"
            );
        }
        Ok(())
    }
}
