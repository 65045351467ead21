//! From players and options to the matchups of a run.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;

use super::deals::check_matchups;
use super::{Dealt, Format, Options, Player, PlayerInfo, cores};
use crate::Game;
use crate::error::refuse;
use crate::program::TimeLimits;
use crate::referee::{AnyMatchup, Conditions, GAMES_PER_START, Matchup};
use crate::results::MatchupResult;
use crate::stats::Tally;
use crate::strategies::{Random, Roster};

const DEFAULT_GAMES: u64 = 10_000;

/// The matchups of a run, in order. Its three lists have an item for each.
pub struct Plan {
    pub options: Options,
    pub results: Vec<MatchupResult>,
    pub players: Vec<[Arc<PlayerInfo>; 2]>,
    pub(super) matchups: Vec<Arc<dyn AnyMatchup>>,
}

impl Plan {
    /// A plan with no matchups yet.
    pub fn new(options: Options) -> Self {
        Self { options, results: Vec::new(), players: Vec::new(), matchups: Vec::new() }
    }

    /// Adds the matchups that the options ask for in one game, setting by setting.
    pub(super) fn add_game<G: Game>(
        &mut self,
        roster: &Roster<G>,
        sweep: &[Dealt<G>],
    ) -> Result<()> {
        let players = self.find_players(roster)?;
        let leaders = if self.options.format == Format::RoundRobin { players.len() } else { 1 };
        let opponents = |leader: usize| &players[leader + 1..];
        let pairings: usize = (0..leaders).map(|leader| opponents(leader).len()).sum();
        check_matchups(self.results.len() + sweep.len() * pairings)?;
        for dealt in sweep {
            for (leader, player) in players[..leaders].iter().enumerate() {
                opponents(leader).iter().for_each(|opponent| self.add(dealt, [player, opponent]));
            }
        }
        Ok(())
    }

    /// Adds one matchup.
    pub fn add<G: Game>(&mut self, Dealt { setting, deals }: &Dealt<G>, players: [&Player<G>; 2]) {
        let Options { games, limits, adjudicate, sprt, shard, .. } = self.options;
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
            sprt,
            move_time: Some(limits.per_move).filter(|&time| time != TimeLimits::DEFAULT.per_move),
            start_count: deals.start_count().filter(|_| pass != Some(total_games)),
        });
        self.players.push(players.map(|player| player.info.clone()));
        let factories = players.map(|player| player.factory.clone());
        self.matchups.push(Arc::new(Matchup::<G, Random>::new(
            Conditions { deals: deals.clone(), seed: setting.seed, adjudicate },
            factories,
        )));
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

    fn find_players<G: Game>(&self, roster: &Roster<G>) -> Result<Vec<Player<G>>> {
        let mut words: Vec<&String> = self.options.players.iter().collect();
        if words.is_empty() {
            words.extend(
                roster.entries().iter().filter(|entry| !entry.slow).map(|entry| &entry.name),
            );
        }
        if let [only] = words[..] {
            refuse!(
                "a tournament needs two players or more\nadd opponents for {only}, or use `gauntlet run`"
            );
        }
        let mut players: Vec<Player<G>> = Vec::new();
        for word in words {
            let player = Player::find(roster, word, self.options.limits)?;
            // The player of a gauntlet may be its own opponent.
            let is_mirror = self.options.format == Format::Gauntlet
                && players.first().is_some_and(|first| first.info.id == player.info.id);
            let label = player.label();
            if players.iter().skip(is_mirror.into()).any(|earlier| earlier.label() == label) {
                refuse!(
                    "two players are called '{label}'\n\
                     give each a label of its own, as in second=random"
                );
            }
            players.push(player);
        }
        Ok(players)
    }
}
