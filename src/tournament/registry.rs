//! The games and their strategies by name.
//!
//! Games are stored with their types erased, and are downcast when a strategy is added or played.
//! The public methods that add them are in `registration.rs`.

use std::any::Any;
use std::collections::HashMap;
use std::fmt::{self, Debug};

use anyhow::Result;

use super::{DealOptions, Plan};
use crate::strategies::Roster;
use crate::text::did_you_mean;
use crate::{Error, ErrorKind, Game};

/// A [`Roster`] with the type of its game erased.
pub trait AnyGame: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn strategy_names(&self) -> Vec<&str>;
    fn has_density(&self) -> bool;
    fn add_matchups(&self, plan: &mut Plan, deals: &DealOptions) -> Result<()>;
}

impl<G: Game> AnyGame for Roster<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn strategy_names(&self) -> Vec<&str> {
        self.names().collect()
    }

    fn has_density(&self) -> bool {
        G::DEALING.default_density.is_some()
    }

    fn add_matchups(&self, plan: &mut Plan, deals: &DealOptions) -> Result<()> {
        plan.add_game(self, &deals.sweep()?)
    }
}

/// The games and strategies that a [`Tournament`](crate::Tournament) can name.
#[must_use]
pub struct Registry {
    games: Vec<Box<dyn AnyGame>>,
    /// For each game's name, the commands that the command line has compiled for that game. Their
    /// type is erased, since this layer does not know the command line.
    pub(crate) commands: HashMap<&'static str, Box<dyn Any + Send + Sync>>,
}

impl Registry {
    /// A registry without any game.
    pub(crate) fn empty() -> Self {
        Self { games: Vec::new(), commands: HashMap::new() }
    }

    /// Adds a game with these strategies, in place of any game of the same name.
    pub(crate) fn insert<G: Game>(&mut self, roster: Roster<G>) {
        self.games.retain(|game| game.name() != G::NAME);
        self.games.push(Box::new(roster));
    }

    /// The strategies of `G`, if it is registered.
    pub(crate) fn roster_mut<G: Game>(&mut self) -> Option<&mut Roster<G>> {
        self.games.iter_mut().find_map(|game| (game.as_mut() as &mut dyn Any).downcast_mut())
    }

    /// The strategies of `G`, which must be registered.
    pub(crate) fn roster<G: Game>(&self) -> &Roster<G> {
        self.games()
            .find_map(|game| (game as &dyn Any).downcast_ref())
            .expect("the game is registered")
    }

    /// The games, in the order that they were added.
    pub(crate) fn games(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.games.iter().map(Box::as_ref)
    }

    /// Looks a game up, or suggests the nearest name.
    pub(crate) fn find(&self, name: &str) -> Result<&dyn AnyGame, Error> {
        self.games().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = self.games().map(AnyGame::name).collect();
            let guess = did_you_mean(name, names.iter().copied());
            let message =
                format!("no game named '{name}'\n{guess}the games are: {}", names.join(", "));
            Error::new(ErrorKind::UnknownGame, message)
        })
    }
}

impl Debug for dyn AnyGame + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.name()).field("strategies", &self.strategy_names()).finish()
    }
}

impl Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("games", &self.games).finish()
    }
}
