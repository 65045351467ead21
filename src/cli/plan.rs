//! From players and options to the matchups of a run.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::exit::refuse;
use super::options::{ClockOptions, DealOptions};
use super::players::{Entrant, enter};
use crate::Game;
use crate::program::Program;
use crate::referee::{Matchup, Playable};
use crate::report::{Row, Setting};
use crate::stats::{Sprt, Tally};
use crate::strategies::{Random, Roster};

const DEFAULT_GAMES: u64 = 10_000;

/// Who is to play whom in one game, and on which deals.
pub struct Request<'a> {
    /// As typed. Nobody means every strategy that is quick enough.
    pub players: &'a [String],
    pub format: Format,
    pub deals: &'a DealOptions,
    pub games: Option<u64>,
    pub clock: ClockOptions,
    pub sprt: Option<Sprt>,
}

/// Who plays whom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    FirstAgainstEach,
    AllAgainstAll,
}

/// A matchup that is ready to be played.
pub struct Planned {
    /// Its result so far.
    pub row: Row,
    pub matchup: Arc<dyn Playable>,
    /// The arguments that replay one of its games, but for `--number`.
    pub replay: Vec<String>,
    pub games_per_pass: Option<u64>,
    /// By `Role`, for the players that are programs.
    pub programs: [Option<Arc<Program>>; 2],
    /// The players' files.
    pub files: Vec<PathBuf>,
}

/// The matchups, setting by setting.
pub fn matchups<G: Game>(roster: &Roster<G>, request: &Request) -> Result<Vec<Planned>> {
    let sweep = request.deals.sweep::<G>()?;
    let entrants = entrants(roster, request)?;
    let mut plan = Vec::new();
    for (setting, deals) in sweep {
        let games_per_pass = deals.games_per_pass();
        let total_games =
            request.games.or(games_per_pass).unwrap_or(DEFAULT_GAMES).next_multiple_of(2);
        for players in pairings(&entrants, request.format) {
            let makers = players.map(|player| player.maker.clone());
            let row = Row {
                setting: setting.clone(),
                names: players.map(|player| player.name.clone()),
                first_pair: 0,
                tally: Tally::default(),
                withdrawn: false,
                total_games,
                sprt: request.sprt,
            };
            plan.push(Planned {
                row,
                matchup: Arc::new(Matchup::<G, Random>::new(deals.clone(), setting.seed, makers)),
                replay: replay_arguments(players, &setting, request),
                games_per_pass,
                programs: players.map(|player| player.program.clone()),
                files: players.iter().flat_map(|player| player.files.clone()).collect(),
            });
        }
    }
    Ok(plan)
}

fn entrants<G: Game>(roster: &Roster<G>, request: &Request) -> Result<Vec<Entrant<G>>> {
    let mut words: Vec<&String> = request.players.iter().collect();
    if words.is_empty() {
        words.extend(roster.entries().iter().filter(|entry| !entry.slow).map(|entry| &entry.name));
    }
    let mut entrants: Vec<Entrant<G>> = Vec::new();
    for word in words {
        let entrant = enter(roster, word, request.clock.clock())?;
        // The player of a run may be its own opponent.
        let is_mirror = request.format == Format::FirstAgainstEach
            && entrants.first().is_some_and(|player| player.name == entrant.name);
        let label = &entrant.name.label;
        if entrants.iter().skip(is_mirror.into()).any(|earlier| earlier.name.label == *label) {
            refuse!(
                "two players are called '{label}'\n\
                 give each a label of its own, as in second=random"
            );
        }
        entrants.push(entrant);
    }
    Ok(entrants)
}

fn pairings<T>(entrants: &[T], format: Format) -> Vec<[&T; 2]> {
    let players = if format == Format::AllAgainstAll { entrants.len() } else { 1 };
    let against_later =
        |index: usize| entrants[index + 1..].iter().map(move |later| [&entrants[index], later]);
    (0..players).flat_map(against_later).collect()
}

fn replay_arguments<G: Game>(
    players: [&Entrant<G>; 2],
    setting: &Setting,
    request: &Request,
) -> Vec<String> {
    // A label plays no part in a game, and could pass for an option.
    let mut arguments = vec!["replay".into(), G::NAME.into()];
    arguments.extend(players.map(|player| player.word.clone()));
    if let Some(path) = &request.deals.starts {
        arguments.extend(["--starts".into(), path.display().to_string()]);
    }
    arguments.extend(setting.options());
    arguments.extend(request.clock.arguments());
    arguments
}
