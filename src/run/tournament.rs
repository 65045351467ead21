//! A run as a library call.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use super::earlier::go_on_from;
use super::registry::AnyGame;
use super::{Finder, Format, Options, Plan, Progress, Registry, Run};
use crate::error::refuse;
use crate::numbers::{MAX_GAMES, MAX_JOBS, MAX_TIME, Sizes};
use crate::referee::DealKind;
use crate::results::Results;
use crate::stats::{Sprt, Unit};
use crate::{Density, Error};

/// Some players in one game, and the terms on which they meet.
///
/// Each method is the command line's option of the same name, and has the same default.
#[derive(Clone)]
#[must_use = "call `run`"]
pub struct Tournament<'a> {
    games: Vec<&'a dyn AnyGame>,
    pub(crate) options: Options,
    earlier: Option<&'a Results>,
}

impl<'a> Tournament<'a> {
    /// All against all, as in `gauntlet tournament`.
    ///
    /// # Errors
    /// If the registry has no such game.
    pub fn new(registry: &'a Registry, game: &str) -> Result<Self, Error> {
        Ok(Self { games: vec![registry.find(game)?], options: Options::default(), earlier: None })
    }

    /// The first player against each of the others, as in `gauntlet run`.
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
        Self { games: registry.games().collect(), options: Options::default(), earlier: None }
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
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
        self.with(|options| options.deals.kind = Some(DealKind::Contested))
    }

    /// Uses the positions in a file, in place of deals.
    pub fn starts(self, file: impl Into<PathBuf>) -> Self {
        self.with(|options| options.deals.starts = Some(file.into()))
    }

    /// Sets whether a game ends once no legal play can change its winner.
    pub fn adjudicate(self, adjudicate: bool) -> Self {
        self.with(|options| options.adjudicate = Some(adjudicate))
    }

    /// Sets a program's time for each reply.
    pub fn move_time(self, time: Duration) -> Self {
        self.with(|options| options.limits.per_move = time)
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

    /// Goes on from earlier results: to more games, or all against all with further players.
    pub fn resume(self, earlier: &'a Results) -> Self {
        Self { earlier: Some(earlier), ..self }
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
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Results, Error> {
        let mut run = Run::new(self.plan().map_err(Error::of)?, Default::default());
        let _ = run.play(watch).map_err(Error::of)?;
        run.find_divergences();
        Ok(Results(run.plan.results))
    }

    /// Checks the options, finds the players, and lists the matchups.
    pub(crate) fn plan(&self) -> anyhow::Result<Plan> {
        self.plan_with(Finder::new(self.options.limits))
    }

    /// Like [`plan`](Self::plan), with a finder that may have prepared the programs already.
    pub(crate) fn plan_with(&self, finder: Finder) -> anyhow::Result<Plan> {
        self.check()?;
        let mut plan = Plan::new(self.options.clone(), finder);
        for game in &self.games {
            let mut deals = self.options.deals.clone();
            if self.games.len() > 1 && !game.has_density() {
                deals.densities.clear();
            }
            game.add_matchups(&mut plan, &deals)?;
        }
        if let Some(earlier) = self.earlier
            && let Err(why) = go_on_from(&mut plan, earlier.to_vec())
        {
            refuse!("cannot resume from those results: {why}");
        }
        Ok(plan)
    }

    fn check(&self) -> anyhow::Result<()> {
        let Options { games, jobs, limits, deals, sprt, format, .. } = &self.options;
        if let Some(Err(why)) = sprt.map(|sprt| Sprt::new(sprt.low, sprt.high, sprt.unit)) {
            refuse!("--sprt: {why}");
        }
        let faults = [
            (
                *format == Format::Comparison && sprt.is_some_and(|sprt| sprt.unit == Unit::Elo),
                "a comparison takes its bounds in points of win rate, such as --sprt 0%,0.5%",
            ),
            (
                games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)),
                "--games is from 1 to 10^12",
            ),
            (jobs.is_some_and(|jobs| !(1..=MAX_JOBS).contains(&jobs)), "--jobs is from 1 to 1024"),
            (
                limits.per_move.is_zero() || limits.per_move > MAX_TIME,
                "--move-time is above 0, and up to a day",
            ),
            (
                deals.starts.is_some() && deals.shapes_deals(),
                "--starts takes the place of --size, --density and --deal",
            ),
            (
                deals.starts.is_some() && self.games.len() > 1,
                "--starts holds the positions of one game\nname it: `gauntlet tournament GAME`",
            ),
        ];
        match faults.into_iter().find(|(is_wrong, _)| *is_wrong) {
            Some((_, message)) => refuse!("{message}"),
            None => Ok(()),
        }
    }
}
