//! The graded games, and the points for them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::marks::{Part, WIN_RATE};
use super::rubric::{Rubric, Tier};
use crate::Game;
use crate::referee::{Deals, Fixture, Gauntlet, Matchup, Score, Step};
use crate::report::tables::{percent, percent_range};
use crate::stats::Role;
use crate::strategies::Random;
use crate::strategy::Maker;
use crate::text::counted;

/// Begins the note on a win rate that more games may move to another tier.
pub const STRADDLES: &str = "the interval straddles the tier";

/// The games that every team plays.
pub struct Arena<G: Game> {
    pub deals: Arc<Deals<G>>,
    pub seed: u64,
    pub opponent: Maker<G>,
    pub games: u64,
    /// For one player's games.
    pub budget: Duration,
    /// Threads for one player's games.
    pub jobs: usize,
}

impl<G: Game> Arena<G> {
    /// Plays whole pairs until the games, or the budget, run out.
    pub fn play(&self, player: Maker<G>) -> Result<Score> {
        let players = [player, self.opponent.clone()];
        let matchup = Matchup::<G, Random>::new(self.deals.clone(), self.seed, players);
        let fixture = Fixture::whole(Arc::new(matchup), self.games / 2);
        let (mut gauntlet, clock) = (Gauntlet::start(vec![fixture], self.jobs)?, Instant::now());
        while let Some(time_left) = self.budget.checked_sub(clock.elapsed()) {
            if let Step::Finished = gauntlet.advance(time_left)? {
                break;
            }
        }
        let score = gauntlet.scores()[0].clone();
        match &score.withdrawal {
            Some(withdrawal) if withdrawal.role == Role::Opponent => {
                bail!("the opponent {}", withdrawal.reason)
            }
            _ => Ok(score),
        }
    }

    /// What the instructor should know of a player's games.
    pub fn notes(&self, score: &Score, rubric: &Rubric) -> Vec<String> {
        let (tally, mut notes) = (&score.tally, Vec::new());
        if let Some(why) = self.shortfall(score) {
            notes.push(format!("{why}: scored on {}", counted(tally.games(), "game")));
        }
        let is_straddled =
            |rate: &f64| tally.pairs > 0 && tally.interval().contains(&(rate / 100.0));
        let straddled = rubric.tiers.iter().map(|tier| tier.win_rate).filter(is_straddled);
        let tiers: Vec<String> = straddled.map(|rate| format!("{rate}%")).collect();
        if !tiers.is_empty() {
            notes.push(format!("{STRADDLES} at {}", tiers.join(", ")));
        }
        notes
    }

    /// Why not all the games were played, if they were not.
    fn shortfall(&self, score: &Score) -> Option<String> {
        match &score.withdrawal {
            Some(withdrawal) => Some(format!("it {}", withdrawal.reason)),
            None => {
                (score.tally.games() < self.games).then(|| "it ran over the time budget".into())
            }
        }
    }

    /// The points for a player's games, which are `None` if it could not play.
    pub fn part(&self, rubric: &Rubric, score: Option<&Score>) -> Part {
        let tally = &score.map(|score| score.tally).unwrap_or_default();
        let [reached, next] = rubric.tiers_around(tally);
        let mut feedback = tally.win_rate().map_or("No game was finished.".into(), |rate| {
            let (games, interval) =
                (counted(tally.games(), "game"), percent_range(&tally.interval()));
            format!("It won {} of {games} (95% interval {interval}).", percent(rate, 2))
        });
        if let Some(why) = score.and_then(|score| self.shortfall(score)) {
            feedback += &format!("\nThe games ended early: {why}.");
        }
        if let Some(Tier { win_rate, points }) = next {
            feedback += &format!("\nThe next tier is {win_rate}%, for {} points.", points.0);
        }
        let points = reached.map_or(0.0, |tier| tier.points.0);
        let out_of = rubric.out_of_for_tiers();
        Part { name: WIN_RATE, points, out_of, passed: points >= out_of, feedback }
    }
}
