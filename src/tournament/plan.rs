//! Lists the matchups of a run, given its players and options.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;

use super::deal_options::check_matchups;
use super::examination::{Examinee, Examinees};
use super::lineup::lineup;
use super::timed::timed;
use super::{
    DealtSetting, Entry, Finder, Format, Incidents, MatchupRow, Player, PlayerInfo, Procedure,
    RunOptions, cores,
};
use crate::Game;
use crate::program::TimeLimits;
use crate::referee::{AnyMatchup, Conditions, GAMES_PER_START, Matchup, PairedMatchups};
use crate::results::stats::{LuckSums, Role, Timer};
use crate::results::{Baseline, MatchupResult, Nature, Setting, caveats};
use crate::strategies::{Random, Roster};

const DEFAULT_GAMES: u64 = 10_000;

/// The matchups of a run, in order.
pub struct Plan {
    pub options: RunOptions,
    pub procedure: Procedure,
    pub entries: Vec<Entry>,
    pub finder: Finder,
    examinees: Examinees,
    /// The data files that the players read when they were examined.
    data_files: Vec<PathBuf>,
    row_count: usize,
    /// The clock of each player in each setting, by its label, if moves are timed.
    timers: HashMap<(Setting, Arc<str>), Arc<Timer>>,
}

impl Plan {
    /// A plan with no matchups yet.
    pub fn new(options: RunOptions, procedure: Procedure, finder: Finder) -> Self {
        Self {
            options,
            procedure,
            entries: Vec::new(),
            finder,
            examinees: Examinees::default(),
            data_files: Vec::new(),
            row_count: 0,
            timers: HashMap::new(),
        }
    }

    /// Adds the matchups that the options ask for in one game, setting by setting.
    pub(super) fn add_game<G: Game>(
        &mut self,
        roster: &Roster<G>,
        sweep: &[DealtSetting<G>],
    ) -> Result<()> {
        let mut players = lineup(&self.options, &self.procedure, roster, &mut self.finder)?;
        let format = self.options.format;
        let count = players.len();
        let rows = match format {
            Format::RoundRobin => count * (count - 1) / 2,
            Format::Gauntlet => count - 1,
            Format::Comparison => 2 * (count - 2),
        };
        check_matchups(self.row_count + sweep.len() * rows)?;

        let settings: Arc<[_]> =
            sweep.iter().map(|dealt| (dealt.setting.clone(), conditions(dealt, false))).collect();
        for player in &players {
            self.examinees.add(Examinee { player: player.clone(), settings: settings.clone() });
        }

        // Each leader meets every player that comes after it.
        let leaders = if format == Format::RoundRobin { count } else { 1 };
        for dealt in sweep {
            if self.options.takes_timings {
                for player in &mut players {
                    let key = (dealt.setting.clone(), player.info.id.label.clone());
                    let timer = Arc::clone(self.timers.entry(key).or_default());
                    player.timed_factory = Some(timed(player, timer));
                }
            }
            if let (Format::Comparison, [new, old, opponents @ ..]) = (format, &players[..]) {
                for opponent in opponents {
                    self.add_comparison(dealt, [new, old], opponent);
                }
                continue;
            }
            for (leader, player) in players[..leaders].iter().enumerate() {
                for opponent in &players[leader + 1..] {
                    self.add(dealt, [player, opponent]);
                }
            }
        }
        Ok(())
    }

    /// Adds one matchup.
    pub fn add<G: Game>(&mut self, dealt: &DealtSetting<G>, players: [&Player<G>; 2]) {
        let mut row = self.next_row(dealt, players);
        let mut conditions = conditions(dealt, self.options.adjudicates());
        if self.procedure.measures_opponents_luck && self.corrects_luck(&players[1..], players[0]) {
            row.luck = Some(LuckSums::default());
            conditions.luck_from = Some(Role::Player);
        }
        let matchup = Arc::new(matchup(conditions, players));
        self.entries.push(Entry { row, baseline: None, matchup });
    }

    /// Adds a comparison of `players`, the new one first, against `opponent`.
    fn add_comparison<G: Game>(
        &mut self,
        dealt: &DealtSetting<G>,
        players: [&Player<G>; 2],
        opponent: &Player<G>,
    ) {
        let [mut new, mut old] = players.map(|player| self.next_row(dealt, [player, opponent]));
        let mut conditions = conditions(dealt, self.options.adjudicates());
        let mut baseline = Baseline { label: old.result.player().into(), ..Baseline::default() };
        if self.corrects_luck(&players, opponent) {
            baseline.luck = Some(LuckSums::default());
            conditions.luck_from = Some(Role::Opponent);
        }
        new.result.baseline = Some(baseline);
        // The sequential test is on the difference, which the new player's row holds.
        old.result.sprt = None;
        let matchups = players.map(|player| matchup(conditions.clone(), [player, opponent]));
        self.entries.push(Entry {
            row: new,
            baseline: Some(old),
            matchup: Arc::new(PairedMatchups::new(matchups)),
        });
    }

    /// Whether the luck of these players against `opponent` is measured. Luck has a mean of 0 only
    /// against `random`. For quick players, measuring it takes longer than the games that it saves.
    fn corrects_luck<G: Game>(&self, players: &[&Player<G>], opponent: &Player<G>) -> bool {
        let saves_time = players.iter().any(|player| player.info.is_slow);
        G::LUCK.is_some()
            && opponent.factory.makes::<Random>()
            && self.options.correct_luck.unwrap_or(saves_time)
    }

    /// Makes a row without games for these players, and gives it the next index.
    fn next_row<G: Game>(
        &mut self,
        dealt: &DealtSetting<G>,
        players: [&Player<G>; 2],
    ) -> MatchupRow {
        let options = &self.options;
        // With listed starts, the default is to go through the list once.
        let games_per_pass = dealt.deals.start_count().map(|count| GAMES_PER_START * count);
        let total_games =
            options.games.or(games_per_pass).unwrap_or(DEFAULT_GAMES).next_multiple_of(2);
        let ids = players.map(|player| player.info.id.clone());
        let result = MatchupResult {
            first_pair: options.shard.of(total_games / 2).start,
            adjudicated: options.adjudicates(),
            is_of_class: self.procedure.is_class,
            sprt: options.sprt,
            move_time: Some(options.limits.per_move)
                .filter(|&time| time != TimeLimits::DEFAULT.per_move),
            start_count: dealt.deals.start_count().filter(|_| games_per_pass != Some(total_games)),
            ..MatchupResult::empty(dealt.setting.clone(), ids, total_games)
        };

        let mut played_out: Option<Arc<dyn AnyMatchup>> = None;
        let has_users_player = players.iter().any(|player| !player.info.is_built_in());
        if options.adjudicates() && has_users_player && !self.procedure.skips_sample {
            let untimed = players.map(|player| player.factory.clone());
            played_out =
                Some(Arc::new(Matchup::<G, Random>::new(conditions(dealt, false), untimed)));
        }

        let index = self.row_count;
        self.row_count += 1;
        let players = players.map(|player| player.info.clone());
        MatchupRow {
            index,
            result,
            players,
            incidents: Incidents::default(),
            luck: None,
            played_out,
        }
    }

    /// The rows, in the order of the results.
    pub fn rows(&self) -> impl Iterator<Item = &MatchupRow> {
        self.entries.iter().flat_map(Entry::rows)
    }

    /// The mutable form of [`rows`](Self::rows).
    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut MatchupRow> {
        self.entries.iter_mut().flat_map(Entry::rows_mut)
    }

    /// A copy of the results, as they stand.
    pub fn results(&self) -> Vec<MatchupResult> {
        self.rows().map(|row| row.result.clone()).collect()
    }

    /// Gives each row the timings of its players, as they stand.
    pub(super) fn read_timers(&mut self) {
        let timings: HashMap<_, _> = self
            .timers
            .iter()
            .filter_map(|(key, timer)| Some((key.clone(), Arc::new(timer.timing()?))))
            .collect();
        if timings.is_empty() {
            return;
        }
        for MatchupRow { result, .. } in self.rows_mut() {
            let of = |role: Role| {
                timings.get(&(result.setting.clone(), result.players[role].label.clone()))
            };
            result.details.timings = Role::BOTH.map(|role| of(role).cloned());
        }
    }

    /// Examines the users' players, and gives each row their natures. With `identifies` it gives the
    /// rows their fingerprints too, which only results that may be stored need.
    ///
    /// Meanwhile `watch` is called with the first row. If it breaks, the rows get nothing.
    pub fn examine(
        &mut self,
        identifies: bool,
        mut watch: impl FnMut(&MatchupRow) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (jobs, first) = (self.jobs(), &self.entries[0]);
        // Only the first matchup can use processes at once, and a timed player's start is measured.
        let spares = |player: &Arc<PlayerInfo>| {
            let plays_first =
                first.rows().flat_map(|row| &row.players).any(|it| Arc::ptr_eq(it, player));
            if plays_first && !self.options.takes_timings { jobs } else { 0 }
        };
        let Some(reports) =
            self.examinees.examine(identifies, jobs, spares, || watch(&first.row))?
        else {
            return Ok(ControlFlow::Break(()));
        };

        let mut natures = HashMap::new();
        let mut fingerprints = HashMap::new();
        for report in reports {
            let player = Arc::as_ptr(&report.player);
            natures.insert(player, report.nature);
            fingerprints.extend(report.fingerprints.into_iter().map(|(at, it)| ((player, at), it)));
            self.data_files.extend(report.data_files);
        }
        for MatchupRow { result, players, .. } in self.rows_mut() {
            for role in Role::BOTH {
                let player = Arc::as_ptr(&players[role]);
                result.natures[role] = natures.get(&player).copied().unwrap_or_default();
                if let Some(fingerprint) = fingerprints.get(&(player, result.setting.clone())) {
                    result.fingerprints[role].clone_from(fingerprint);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// What follows for the players that have this nature, if any have.
    pub fn note_on(&self, nature: Nature) -> Option<String> {
        caveats::of_nature(self.rows().map(|row| &row.result), nature)
    }

    /// Every file that the run is known to read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let players = self.distinct_players().into_values().flat_map(PlayerInfo::inputs);
        players.chain(self.data_files.iter().chain(&self.options.deals.starts).cloned()).collect()
    }

    /// A note on each program that had to be killed because it did not quit.
    pub fn failures_to_quit(&self) -> Vec<String> {
        let note = |(label, player): (&str, &PlayerInfo)| {
            Some(format!("{label} {}", player.program.as_ref()?.failure_to_quit()?))
        };
        self.distinct_players().into_iter().filter_map(note).collect()
    }

    /// The pairs of a matchup that belong to this run's shard.
    pub fn pairs(&self, result: &MatchupResult) -> Range<u64> {
        self.options.shard.of(result.total_games / 2)
    }

    /// Each player once, by its label.
    pub fn distinct_players(&self) -> IndexMap<&str, &PlayerInfo> {
        self.rows()
            .flat_map(|row| &row.players)
            .map(|player| (&*player.id.label, &**player))
            .collect()
    }

    /// The number of threads. Programs play against the clock, so each gets a core to itself.
    pub fn jobs(&self) -> usize {
        let jobs = self.options.jobs.unwrap_or_else(cores);
        let has_programs =
            self.rows().flat_map(|row| &row.players).any(|player| player.program.is_some());
        if has_programs { jobs.min(cores()) } else { jobs }
    }
}

/// Examines a player that is to play outside a plan, and returns its sources and its data files.
pub fn examine_alone<G: Game>(player: &Player<G>, dealt: &DealtSetting<G>) -> Result<Vec<PathBuf>> {
    let mut examinees = Examinees::default();
    let settings = [(dealt.setting.clone(), conditions(dealt, false))].into();
    examinees.add(Examinee { player: player.clone(), settings });
    let reports = examinees.examine(true, cores(), |_| 0, || ControlFlow::Continue(()))?;
    let data_files = reports.into_iter().flatten().flat_map(|report| report.data_files);
    Ok(player.info.inputs().into_iter().chain(data_files).collect())
}

fn conditions<G: Game>(dealt: &DealtSetting<G>, adjudicate: bool) -> Conditions<G> {
    Conditions { deals: dealt.deals.clone(), seed: dealt.setting.seed, adjudicate, luck_from: None }
}

fn matchup<G: Game>(conditions: Conditions<G>, players: [&Player<G>; 2]) -> Matchup<G, Random> {
    let factory =
        |player: &Player<G>| player.timed_factory.as_ref().unwrap_or(&player.factory).clone();
    Matchup::new(conditions, players.map(factory))
}
