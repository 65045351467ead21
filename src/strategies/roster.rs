//! A game's strategies by name.

use crate::strategies::Factory;
use crate::{Game, Strategy};

/// The strategies of one game, in the order that they were added.
pub struct Roster<G: Game> {
    entries: Vec<RosterEntry<G>>,
}

/// A function that makes a factory from the parameter in `name:parameter`, if one was given.
type Build<G> = Box<dyn Fn(Option<&str>) -> Built<G> + Send + Sync>;

/// A factory, or what is wrong with the parameter.
type Built<G> = Result<Factory<G>, String>;

/// Reads the numbers in `name:1.5,2`.
pub fn numbers(parameter: Option<&str>) -> Result<Vec<f64>, String> {
    let number = |word: &str| match word.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(format!("'{word}' is not a number")),
    };
    parameter.unwrap_or_default().split_terminator(',').map(number).collect()
}

/// One named strategy.
pub struct RosterEntry<G: Game> {
    pub name: String,
    pub alias: Option<&'static str>,
    /// What stands for the parameter in `list`, such as the `N` of `mcts:N`.
    pub parameter: Option<&'static str>,
    pub summary: String,
    /// Whether it plays in a tournament that names no players.
    pub plays_by_default: bool,
    /// Whether it thinks so long that measuring luck costs little beside it.
    pub is_slow: bool,
    /// Whether a plugin added it, so that it may differ from one build to the next.
    pub is_plugin: bool,
    build: Build<G>,
}

impl<G: Game> RosterEntry<G> {
    /// Gives the strategy a second name.
    pub fn alias(&mut self, alias: &'static str) {
        self.alias = Some(alias);
    }

    fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.alias)
    }
}

impl<G: Game> Default for Roster<G> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<G: Game> Roster<G> {
    /// Adds a strategy that takes no parameter.
    pub fn add<S: Strategy<G> + 'static>(
        &mut self,
        name: &str,
        summary: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> &mut RosterEntry<G> {
        let factory = Factory::new(make);
        let refusal = format!("'{name}' takes no parameter");
        self.add_entry(name, None, summary, move |parameter| match parameter {
            None => Ok(factory.clone()),
            Some(_) => Err(refusal.clone()),
        })
    }

    /// Adds a strategy that takes a parameter, as in `name:parameter`. `read` makes the strategy
    /// from the parameter's text, or from `None` for the bare name.
    pub fn add_family<S: Strategy<G> + Clone + Send + Sync + 'static>(
        &mut self,
        name: &str,
        parameter: &'static str,
        summary: &str,
        read: impl Fn(Option<&str>) -> Result<S, String> + Send + Sync + 'static,
    ) -> &mut RosterEntry<G> {
        self.add_entry(name, Some(parameter), summary, move |text| {
            read(text).map(|strategy| Factory::new(move || strategy.clone()))
        })
    }

    /// Adds a strategy in place of any of that name, so that a new built-in never breaks a plugin.
    fn add_entry(
        &mut self,
        name: &str,
        parameter: Option<&'static str>,
        summary: &str,
        build: impl Fn(Option<&str>) -> Built<G> + Send + Sync + 'static,
    ) -> &mut RosterEntry<G> {
        self.entries.retain(|entry| !entry.name.eq_ignore_ascii_case(name));
        self.entries.push_mut(RosterEntry {
            name: name.into(),
            alias: None,
            parameter,
            summary: summary.into(),
            plays_by_default: true,
            is_slow: false,
            is_plugin: false,
            build: Box::new(build),
        })
    }

    /// Looks up `name` or `name:parameter`. Returns `None` for an unknown name, and otherwise the
    /// entry with its factory, or with what is wrong with the parameter.
    pub fn find(&self, word: &str) -> Option<(&RosterEntry<G>, Built<G>)> {
        let (name, parameter) = match word.split_once(':') {
            Some((name, parameter)) => (name, Some(parameter)),
            None => (word, None),
        };
        // The latest entry wins, so that a plugin's name takes precedence over a built-in alias.
        let entry = self.entries.iter().rfind(|entry| entry.is_called(name))?;
        Some((entry, (entry.build)(parameter)))
    }

    /// The strategies, in order.
    pub fn entries(&self) -> &[RosterEntry<G>] {
        &self.entries
    }

    /// Every name and alias.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(RosterEntry::names)
    }
}
