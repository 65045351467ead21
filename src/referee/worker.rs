//! The strategies that a worker thread keeps from one batch to the next.

use std::any::Any;

use super::PanicGuard;
use crate::strategies::Cancel;
use crate::strategies::{Factory, Pipelined};
use crate::{Choice, Dice, Game, Side, Strategy};

/// A strategy as a worker holds it.
pub enum Instance<G: Game> {
    /// A strategy in Rust.
    Native(PanicGuard<G>),
    /// A program, which may take the turns of many games at once.
    Pipelined(Box<dyn Pipelined<G>>),
}

impl<G: Game> Instance<G> {
    /// Makes a strategy, which stops in the middle of a game once `cancel` is set.
    pub fn new(factory: &Factory<G>, cancel: &Cancel) -> Self {
        match factory {
            Factory::Native(..) => Self::Native(PanicGuard::new(factory, cancel)),
            Factory::Pipelined(make) => Self::Pipelined(make(cancel)),
        }
    }

    /// Tells a program that a game begins.
    pub fn begin_game(&mut self) {
        if let Self::Pipelined(strategy) = self {
            strategy.begin_game();
        }
    }
}

impl<G: Game> Strategy<G> for Instance<G> {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        match self {
            Self::Native(strategy) => strategy.choose(position, side, dice),
            Self::Pipelined(strategy) => strategy.choose(position, side, dice),
        }
    }
}

/// A thread's cache of the strategies that it last played with, since some are costly to start.
pub struct Worker {
    /// A [`Kept<G>`](Kept), with its type erased because the next matchup may be of another game.
    kept: Option<Box<dyn Any>>,
    cancel: Cancel,
}

/// Each strategy, with the factory that made it.
type Kept<G> = Vec<(Factory<G>, Instance<G>)>;

impl Worker {
    /// A worker that stops in the middle of a game once `cancel` is set.
    pub fn new(cancel: Cancel) -> Self {
        Self { kept: None, cancel }
    }

    /// One strategy for each factory. A strategy is reused if the previous call had the same
    /// factory at the same index.
    pub fn strategies<G: Game>(
        &mut self,
        factories: &[&Factory<G>],
    ) -> impl Iterator<Item = &mut Instance<G>> + use<'_, G> {
        let make = |factory: &Factory<G>| (factory.clone(), Instance::new(factory, &self.cancel));

        // Strategies of another game, or for another number of players, cannot be reused.
        let previous = self.kept.as_ref().and_then(|kept| kept.downcast_ref::<Kept<G>>());
        if previous.is_none_or(|previous| previous.len() != factories.len()) {
            self.kept = None;
        }
        let kept = self.kept.get_or_insert_with(|| {
            let fresh: Kept<G> = factories.iter().copied().map(make).collect();
            Box::new(fresh)
        });
        let kept = kept.downcast_mut::<Kept<G>>().expect("they are of this game");

        for (slot, factory) in kept.iter_mut().zip(factories) {
            let (previous_factory, _) = slot;
            if !previous_factory.is(factory) {
                *slot = make(factory);
            }
        }
        kept.iter_mut().map(|(_, strategy)| strategy)
    }
}
