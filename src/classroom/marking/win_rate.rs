//! The graded games, and the points for them.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::marks::{Mark, WIN_RATE};
use crate::Game;
use crate::classroom::rubric::{Rubric, Tier};
use crate::program::Budget;
use crate::results::stats::{Role, Tally};
use crate::text::{self, counted, percent, percent_range};
use crate::tournament::{
    DealtSetting, Finder, Incidents, Plan, Player, Procedure, Run, RunOptions,
};

/// If a player is cut off before this many games, its tier is set by the low end of its win rate's
/// interval.
const ENOUGH_GAMES: u64 = 400;

/// The games that every team plays.
pub struct GradedGames<G: Game> {
    pub dealt: DealtSetting<G>,
    pub opponent: Player<G>,
    pub games: u64,
    pub adjudicate: bool,
    /// A program's CPU time for its games.
    pub budget: Duration,
}

/// How one player's games went. By default it played none.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    pub incidents: Incidents,
    /// Why not all the games were played, if they were not.
    shortfall: Option<String>,
}

impl<G: Game> GradedGames<G> {
    /// Plays `games` games, in whole pairs, on `jobs` threads. Stops early if the player's time
    /// budget runs out or `deadline` passes.
    pub fn play(
        &self,
        player: &Player<G>,
        games: u64,
        jobs: usize,
        deadline: Option<Instant>,
    ) -> Result<Played> {
        let mut plan = Plan::new(
            RunOptions {
                games: Some(games),
                jobs: Some(jobs),
                adjudicate: Some(self.adjudicate),
                ..Default::default()
            },
            // No checks are needed here: the test of legal play has already examined the player.
            Procedure::games_alone(),
            Finder::default(),
        );
        plan.add(&self.dealt, [player, &self.opponent]);
        let limit = self.budget.mul_f64(games as f64 / self.games as f64);
        let budget =
            player.info.program.as_ref().map(|program| Budget::of(program, limit).until(deadline));
        let mut run =
            Run::in_memory(plan, |_| match budget.as_ref().is_some_and(Budget::is_spent) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })?;
        let row = run.plan.entries.remove(0).row;
        let (tally, incidents) = (row.result.tally, row.incidents);
        let shortfall = match &incidents.withdrawal {
            Some(withdrawal) if withdrawal.role == Role::Opponent => {
                bail!("the opponent {}", withdrawal.reason)
            }
            Some(withdrawal) => Some(format!("it {}", withdrawal.reason)),
            None if tally.games() >= games => None,
            None if deadline.is_some_and(|end| Instant::now() >= end) => {
                Some("it reached the deadline".into())
            }
            None => Some("it ran over the time budget".into()),
        };
        Ok(Played { tally, incidents, shortfall })
    }
}

impl Played {
    /// What the instructor should know of these games.
    pub fn notes(&self, rubric: &Rubric) -> impl Iterator<Item = String> {
        let games = counted(self.tally.games(), "game");
        let how = if self.is_too_short() { ", by the low end of its interval" } else { "" };
        let shortfall = self.shortfall.as_ref().map(|why| format!("{why}: scored on {games}{how}"));
        let straddle =
            self.tally.win_rate().and_then(|_| rubric.straddle_note(&self.tally.interval()));
        shortfall.into_iter().chain(straddle)
    }

    /// The reason to leave the player out of a league, if there is one.
    pub fn unfitness(&self) -> Option<String> {
        let timed_out = self.incidents.timeouts[Role::Player] > 0;
        let withdrawal = self.incidents.withdrawal.as_ref().map(|why| format!("it {}", why.reason));
        withdrawal.or(timed_out.then(|| "it timed out against random".into()))
    }

    fn is_too_short(&self) -> bool {
        self.shortfall.is_some() && (1..ENOUGH_GAMES).contains(&self.tally.games())
    }

    /// The mark for the win rate in these games.
    pub fn mark(&self, rubric: &Rubric, commonest_blunder: Option<&str>) -> Mark {
        let tally = &self.tally;
        let [reached, next] = rubric.tiers_around(if self.is_too_short() {
            Some(*tally.interval().start())
        } else {
            tally.win_rate()
        });
        let mut feedback = tally.win_rate().map_or("No game was finished.".into(), |rate| {
            let (games, interval) =
                (counted(tally.games(), "game"), percent_range(&tally.interval()));
            format!("It won {} of {games} (95% interval {interval}).", percent(rate, 2))
        });
        if let Some(why) = &self.shortfall {
            feedback += &format!("\nThe games ended early: {why}.");
        }
        if self.is_too_short() {
            feedback +=
                &format!("\nWith fewer than {ENOUGH_GAMES} games, the interval's low end counts.");
        }
        if let Some(Tier { win_rate, points }) = next {
            feedback += &format!("\nThe next tier is {win_rate}%, for {}.", text::points(points.0));
            if let Some(kind) = commonest_blunder.filter(|_| rubric.name_blunders != Some(false)) {
                feedback += &format!("\nIts commonest blunder: it {kind}.");
            }
        }
        let points = reached.map_or(0.0, |tier| tier.points.0);
        let out_of = rubric.out_of_for_tiers();
        Mark { name: WIN_RATE, points, out_of, passed: points >= out_of, feedback }
    }
}
