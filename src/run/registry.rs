//! The games and their strategies by name. A game's type is hidden here, and found again.

use std::any::Any;

use anyhow::Result;

use super::{DealOptions, Plan};
use crate::strategies::{Roster, built_in, numbers};
use crate::text::did_you_mean;
use crate::{Error, ErrorKind, Game, Strategy};

/// A [`Roster`] of any game.
pub trait AnyGame: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn has_density(&self) -> bool;
    fn add_matchups(&self, plan: &mut Plan, deals: &DealOptions) -> Result<()>;
}

impl<G: Game> AnyGame for Roster<G> {
    fn name(&self) -> &'static str {
        G::NAME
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
}

impl Registry {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        Self { games: vec![Box::new(built_in::for_nim()), Box::new(built_in::for_elephants())] }
    }

    /// Adds a game, with every built-in strategy that can play it. It replaces any other game of
    /// the same name.
    pub fn game<G: Game>(mut self) -> Self {
        self.roster_mut::<G>();
        self
    }

    /// Adds a strategy, and its game if that is new. It replaces any strategy of the same name.
    ///
    /// `summary` is its line in `gauntlet list`. `make` is called on each thread that plays it.
    ///
    /// # Panics
    /// Unless `name` is made of letters, digits, `-` and `_`.
    pub fn strategy<G: Game, S: Strategy<G> + 'static>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.roster_mut::<G>().add(checked(name), summary, make).is_plugin = true;
        self
    }

    /// Like [`strategy`](Self::strategy), for one that takes numbers, as in `name:1.5,2`, and so can
    /// be tuned. `make` gets them, or none for the bare name, and may say what is wrong with them.
    ///
    /// # Panics
    /// Unless `name` is made of letters, digits, `-` and `_`.
    pub fn strategy_with_arguments<G: Game, S: Strategy<G> + Clone + Send + Sync + 'static>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn(&[f64]) -> Result<S, String> + Send + Sync + 'static,
    ) -> Self {
        let plays_by_default = make(&[]).is_ok();
        let entry = self
            .roster_mut::<G>()
            .add_family(checked(name), "…", summary, move |text| make(&numbers(text)?));
        (entry.is_plugin, entry.plays_by_default) = (true, plays_by_default);
        self
    }

    fn roster_mut<G: Game>(&mut self) -> &mut Roster<G> {
        let is_ours = |game: &dyn Any| game.is::<Roster<G>>();
        self.games.retain(|game| game.name() != G::NAME || is_ours(game.as_ref()));
        if self.games.iter().all(|game| game.name() != G::NAME) {
            self.games.push(Box::new(built_in::generic::<G>()));
        }
        let mut games = self.games.iter_mut().map(|game| game.as_mut() as &mut dyn Any);
        games.find_map(|game| game.downcast_mut()).expect("the game is registered by now")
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

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

fn checked(name: &str) -> &str {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    assert!(is_word, "{name:?} cannot name a strategy: use letters, digits, '-' and '_'");
    name
}
