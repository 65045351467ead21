//! Adds games and strategies to a [`Registry`].
//!
//! This is the last place that knows a game's type, so the commands are compiled for it here too.

use crate::games::{BuiltInGame, GameVisitor, for_each_built_in};
use crate::strategies::{Roster, numbers};
use crate::{Game, Registry, Strategy};

impl Registry {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        let mut registry = Self::empty();
        for_each_built_in(&mut registry);
        registry
    }

    /// Adds a game, with every built-in strategy that can play it. It replaces any other game of
    /// the same name.
    pub fn game<G: Game>(mut self) -> Self {
        self.roster_for::<G>();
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
        let entry = self.roster_for::<G>().add(checked_name(name), summary, make);
        entry.is_plugin = true;
        self
    }

    /// Like [`strategy`](Self::strategy), for a strategy that takes numbers, as in `name:1.5,2`,
    /// and so can be tuned. `make` gets the numbers, which are none for the bare name. It may
    /// refuse them with a message.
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
        let entry =
            self.roster_for::<G>()
                .add_family(checked_name(name), "…", summary, move |text| make(&numbers(text)?));
        entry.is_plugin = true;
        entry.plays_by_default = plays_by_default;
        self
    }

    /// The strategies of `G`, which is added first if it is new.
    fn roster_for<G: Game>(&mut self) -> &mut Roster<G> {
        if self.roster_mut::<G>().is_none() {
            self.add_game(Roster::<G>::generic());
        }
        self.roster_mut().expect("the game is registered by now")
    }

    fn add_game<G: Game>(&mut self, roster: Roster<G>) {
        self.insert(roster);
        #[cfg(feature = "cli")]
        crate::cli::add_commands::<G>(self);
    }
}

impl GameVisitor for Registry {
    fn visit<G: BuiltInGame>(&mut self) {
        self.add_game(G::roster());
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

/// Returns `name`, and panics if it cannot be the name of a strategy.
fn checked_name(name: &str) -> &str {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    assert!(is_word, "{name:?} cannot name a strategy: use letters, digits, '-' and '_'");
    name
}
