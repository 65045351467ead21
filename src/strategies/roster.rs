//! A game's strategies by name.

use crate::strategy::Factory;
use crate::{Game, Strategy};

/// The strategies of one game, in the order that they were added.
pub struct Roster<G: Game> {
    entries: Vec<Entry<G>>,
}

/// Reads the text after the colon in `name:parameter`, if there is any.
type Build<G> = Box<dyn Fn(Option<&str>) -> Built<G> + Send + Sync>;

/// A factory, or what is wrong with the parameter.
type Built<G> = Result<Factory<G>, String>;

/// Reads the numbers in `name:1.5,2`.
pub fn numbers(parameter: Option<&str>) -> Result<Vec<f64>, String> {
    let number = |word: &str| {
        word.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or(format!("'{word}' is not a number"))
    };
    parameter.unwrap_or_default().split_terminator(',').map(number).collect()
}

/// One named strategy.
pub struct Entry<G: Game> {
    pub name: String,
    pub alias: Option<&'static str>,
    /// What stands for the parameter in `list`, such as the `N` of `mcts:N`.
    pub parameter: Option<&'static str>,
    pub summary: String,
    /// Whether it plays in a tournament that names no players.
    pub plays_by_default: bool,
    /// Whether a plugin added it, so that it may differ from one build to the next.
    pub is_plugin: bool,
    build: Build<G>,
}

impl<G: Game> Entry<G> {
    /// Gives it a second name.
    pub fn alias(&mut self, alias: &'static str) {
        self.alias = Some(alias);
    }

    fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [Some(self.name.as_str()), self.alias].into_iter().flatten()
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
    ) -> &mut Entry<G> {
        let (factory, refusal) = (Factory::new(make), format!("'{name}' takes no parameter"));
        self.add_entry(name, None, summary, move |parameter| match parameter {
            None => Ok(factory.clone()),
            Some(_) => Err(refusal.clone()),
        })
    }

    /// Adds a strategy that `read` makes from the text after the colon, if there is any.
    pub fn add_family<S: Strategy<G> + Clone + Send + Sync + 'static>(
        &mut self,
        name: &str,
        parameter: &'static str,
        summary: &str,
        read: impl Fn(Option<&str>) -> Result<S, String> + Send + Sync + 'static,
    ) -> &mut Entry<G> {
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
    ) -> &mut Entry<G> {
        self.entries.retain(|entry| !entry.name.eq_ignore_ascii_case(name));
        let (name, summary, build) = (name.into(), summary.into(), Box::new(build));
        self.entries.push_mut(Entry {
            name,
            alias: None,
            parameter,
            summary,
            plays_by_default: true,
            is_plugin: false,
            build,
        })
    }

    /// Looks up `name` or `name:parameter`: `None` for an unknown name, an error for a bad
    /// parameter.
    pub fn find(&self, word: &str) -> Option<(&Entry<G>, Built<G>)> {
        let (name, parameter) = word.split_once(':').map_or((word, None), |(n, p)| (n, Some(p)));
        let entry = self.entries.iter().rfind(|entry| entry.is_called(name))?;
        Some((entry, (entry.build)(parameter)))
    }

    /// The strategies, in order.
    pub fn entries(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// Every name and alias.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(Entry::names)
    }
}
