//! From players and options to the matchups of a run.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;

use super::deals::check_matchups;
use super::lineup::lineup;
use super::{Dealt, Finder, Format, Options, Player, PlayerInfo, cores};
use crate::Game;
use crate::program::TimeLimits;
use crate::referee::{AnyMatchup, Comparison, Conditions, GAMES_PER_START, Matchup};
use crate::results::{Baseline, MatchupResult};
use crate::stats::Tally;
use crate::strategies::{Random, Roster};

const DEFAULT_GAMES: u64 = 10_000;

/// The matchups of a run, in order. Its three lists have an item for each.
pub struct Plan {
    pub options: Options,
    pub results: Vec<MatchupResult>,
    pub players: Vec<[Arc<PlayerInfo>; 2]>,
    /// A baseline has none of its own: it is played with the matchup before it.
    pub(super) matchups: Vec<Option<Arc<dyn AnyMatchup>>>,
    pub finder: Finder,
}

impl Plan {
    /// A plan with no matchups yet.
    pub fn new(options: Options, finder: Finder) -> Self {
        Self { options, results: Vec::new(), players: Vec::new(), matchups: Vec::new(), finder }
    }

    /// Adds the matchups that the options ask for in one game, setting by setting.
    pub(super) fn add_game<G: Game>(
        &mut self,
        roster: &Roster<G>,
        sweep: &[Dealt<G>],
    ) -> Result<()> {
        let players = lineup(&self.options, roster, &mut self.finder)?;
        let (format, count) = (self.options.format, players.len());
        let rows = match format {
            Format::RoundRobin => count * (count - 1) / 2,
            Format::Gauntlet => count - 1,
            Format::Comparison => 2 * (count - 2),
        };
        check_matchups(self.results.len() + sweep.len() * rows)?;
        let leaders = if format == Format::RoundRobin { count } else { 1 };
        for dealt in sweep {
            if let (Format::Comparison, [new, old, opponents @ ..]) = (format, &players[..]) {
                opponents
                    .iter()
                    .for_each(|opponent| self.add_comparison(dealt, [new, old], opponent));
                continue;
            }
            for (leader, player) in players[..leaders].iter().enumerate() {
                players[leader + 1..]
                    .iter()
                    .for_each(|opponent| self.add(dealt, [player, opponent]));
            }
        }
        Ok(())
    }

    /// Adds one matchup.
    pub fn add<G: Game>(&mut self, dealt: &Dealt<G>, players: [&Player<G>; 2]) {
        let matchup = self.add_row(dealt, players);
        self.matchups.push(Some(Arc::new(matchup)));
    }

    fn add_comparison<G: Game>(
        &mut self,
        dealt: &Dealt<G>,
        players: [&Player<G>; 2],
        opponent: &Player<G>,
    ) {
        let matchups = players.map(|player| self.add_row(dealt, [player, opponent]));
        if let [.., new, old] = &mut self.results[..] {
            new.baseline = Some(Baseline { label: old.player().into(), ..Baseline::default() });
            old.sprt = None;
        }
        self.matchups.extend([Some(Arc::new(Comparison::new(matchups)) as _), None]);
    }

    fn add_row<G: Game>(
        &mut self,
        Dealt { setting, deals }: &Dealt<G>,
        players: [&Player<G>; 2],
    ) -> Matchup<G, Random> {
        let (Options { games, limits, sprt, shard, .. }, adjudicate) =
            (&self.options, self.options.adjudicates());
        let pass = deals.start_count().map(|count| GAMES_PER_START * count);
        let total_games = games.or(pass).unwrap_or(DEFAULT_GAMES).next_multiple_of(2);
        self.results.push(MatchupResult {
            setting: setting.clone(),
            players: players.map(|player| player.info.id.clone()),
            first_pair: shard.of(total_games / 2).start,
            tally: Tally::default(),
            withdrawn: false,
            total_games,
            adjudicated: adjudicate,
            sprt: *sprt,
            move_time: Some(limits.per_move).filter(|&time| time != TimeLimits::DEFAULT.per_move),
            start_count: deals.start_count().filter(|_| pass != Some(total_games)),
            baseline: None,
        });
        self.players.push(players.map(|player| player.info.clone()));
        let conditions = Conditions { deals: deals.clone(), seed: setting.seed, adjudicate };
        Matchup::new(conditions, players.map(|player| player.factory.clone()))
    }

    /// The rows that are played together with this one, which comes first.
    pub(super) fn rows_with(&self, index: usize) -> Range<usize> {
        index..index + 1 + usize::from(self.results[index].baseline.is_some())
    }

    /// The pairs that this run is to cover of a matchup.
    pub fn pairs(&self, result: &MatchupResult) -> Range<u64> {
        self.options.shard.of(result.total_games / 2)
    }

    /// Each player once, by its label.
    pub fn distinct_players(&self) -> IndexMap<&str, &PlayerInfo> {
        self.players.iter().flatten().map(|player| (&*player.id.label, &**player)).collect()
    }

    /// The number of threads. Programs play against the clock, so each gets a core to itself.
    pub fn jobs(&self) -> usize {
        let jobs = self.options.jobs.unwrap_or_else(cores);
        let has_programs = self.players.iter().flatten().any(|player| player.program.is_some());
        if has_programs { jobs.min(cores()) } else { jobs }
    }
}
