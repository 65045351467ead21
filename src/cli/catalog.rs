//! The games by name. This is where a game's type is hidden from the commands, and found again.

use std::any::Any;

use anyhow::Result;

use super::commands::{GameCommand, Grade, list};
use super::exit::{Exit, refuse};
use super::plan::{self, Planned, Request};
use super::views::{BoardView, PileView, PlainView, View};
use crate::grade::Rubric;
use crate::strategies::{self, Roster};
use crate::text::nearest;
use crate::{Dealing, Game};

/// A game, its strategies and its looks.
pub struct Listing<G: Game> {
    pub roster: Roster<G>,
    pub view: Box<dyn View<G>>,
}

/// A [`Listing`] of any game: the part of each command that needs the game's type.
pub trait AnyGame: Any {
    fn name(&self) -> &'static str;
    fn dealing(&self) -> Dealing;
    fn list(&self) -> Result<()>;
    fn plan(&self, request: &Request) -> Result<Vec<Planned>>;
    fn run(&self, command: &GameCommand) -> Result<Exit>;
    fn grade(&self, command: &Grade, rubric: Rubric) -> Result<Exit>;
}

impl<G: Game> AnyGame for Listing<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn dealing(&self) -> Dealing {
        G::DEALING
    }

    fn list(&self) -> Result<()> {
        list::game(&self.roster)
    }

    fn plan(&self, request: &Request) -> Result<Vec<Planned>> {
        plan::matchups(&self.roster, request)
    }

    fn run(&self, command: &GameCommand) -> Result<Exit> {
        command.run(self)
    }

    fn grade(&self, command: &Grade, rubric: Rubric) -> Result<Exit> {
        command.run_with(self, rubric)
    }
}

/// Every game that the command line knows.
pub struct Catalog {
    games: Vec<Box<dyn AnyGame>>,
}

impl Catalog {
    /// Nim and Elephants, with their strategies and looks.
    pub fn built_in() -> Self {
        let nim = Listing { roster: strategies::for_nim(), view: Box::new(PileView) };
        let elephants = Listing { roster: strategies::for_elephants(), view: Box::new(BoardView) };
        Self { games: vec![Box::new(nim), Box::new(elephants)] }
    }

    /// The listing of `G`, which is added if it is missing.
    pub fn listing_mut<G: Game>(&mut self) -> &mut Listing<G> {
        let is_ours = |game: &dyn Any| game.is::<Listing<G>>();
        self.games.retain(|game| game.name() != G::NAME || is_ours(game.as_ref()));
        if self.games.iter().all(|game| game.name() != G::NAME) {
            self.games.push(Box::new(Listing::<G> {
                roster: strategies::generic(),
                view: Box::new(PlainView),
            }));
        }
        let mut games = self.games.iter_mut().map(|game| game.as_mut() as &mut dyn Any);
        games.find_map(|game| game.downcast_mut()).expect("the game is listed by now")
    }

    /// The games, in the order that they were added.
    pub fn games(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.games.iter().map(Box::as_ref)
    }

    /// Looks a game up, or suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<&dyn AnyGame> {
        if let Some(game) = self.games().find(|game| game.name().eq_ignore_ascii_case(name)) {
            return Ok(game);
        }
        let names: Vec<&str> = self.games().map(AnyGame::name).collect();
        let guess = did_you_mean(name, names.iter().copied());
        refuse!("no game named '{name}'\n{guess}the games are: {}", names.join(", "))
    }
}

/// A question with a space after it, or nothing if no name is close.
pub fn did_you_mean<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    nearest(typed, names).map(|name| format!("did you mean '{name}'? ")).unwrap_or_default()
}
