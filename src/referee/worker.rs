//! What a thread keeps from batch to batch.

use std::any::Any;

use super::PanicGuard;
use crate::Game;
use crate::cancel::Cancel;
use crate::strategy::{Factory, Pipelined};

/// A strategy as a worker holds it.
pub enum Instance<G: Game> {
    Native(PanicGuard<G>),
    Pipelined(Box<dyn Pipelined<G>>),
}

/// The strategies of the matchup that a thread last played, since some are costly to start.
pub struct Worker {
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

    /// A strategy from each factory. Those that were in the same place last time are reused.
    pub fn strategies<G: Game>(
        &mut self,
        factories: &[&Factory<G>],
    ) -> impl Iterator<Item = &mut Instance<G>> + use<'_, G> {
        let made = |factory: &Factory<G>| match factory {
            Factory::Native(..) => {
                (factory.clone(), Instance::Native(PanicGuard::new(factory, &self.cancel)))
            }
            Factory::Pipelined(make) => (factory.clone(), Instance::Pipelined(make(&self.cancel))),
        };
        self.kept.take_if(|kept| {
            kept.downcast_ref::<Kept<G>>().is_none_or(|kept| kept.len() != factories.len())
        });
        let kept = self.kept.get_or_insert_with(|| {
            Box::new(Kept::<G>::from_iter(factories.iter().copied().map(made)))
        });
        let kept = kept.downcast_mut::<Kept<G>>().expect("they are of this game");
        for (kept, factory) in
            kept.iter_mut().zip(factories).filter(|(kept, factory)| !kept.0.is(factory))
        {
            *kept = made(factory);
        }
        kept.iter_mut().map(|(_, strategy)| strategy)
    }
}
