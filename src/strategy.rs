//! What the referee needs to know about a player.

use std::any::TypeId;
use std::sync::Arc;

use crate::cancel::Cancel;
use crate::{Dice, Game, NoMove, Side};

/// A way to choose moves in the game `G`.
///
/// One value serves many games on one thread, in no fixed order. For a run to be repeatable, a
/// move must depend on the position, the side and the dice alone: keep state for caches only.
pub trait Strategy<G: Game> {
    /// Chooses a move for `side`, which has at least one.
    ///
    /// # Errors
    /// With a [`NoMove`], to forfeit the game or to stop the run. A panic forfeits too.
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move>;
}

/// A move, or the reason why there is none.
pub type Choice<Move> = Result<Move, NoMove>;

type Make<G> = dyn Fn(&Cancel) -> Box<dyn Strategy<G>> + Send + Sync;

/// Makes a strategy anew, for each thread that needs one.
pub(crate) struct Factory<G: Game> {
    make: Arc<Make<G>>,
    makes: TypeId,
}

impl<G: Game> Factory<G> {
    /// Wraps a function that makes the strategy. One that waits for long should watch the flag.
    pub fn new<S: Strategy<G> + 'static>(
        make: impl Fn(&Cancel) -> S + Send + Sync + 'static,
    ) -> Self {
        Self { make: Arc::new(move |cancel| Box::new(make(cancel))), makes: TypeId::of::<S>() }
    }

    /// A new value of the strategy.
    pub fn make(&self, cancel: &Cancel) -> Box<dyn Strategy<G>> {
        (self.make)(cancel)
    }

    /// Whether the strategies are of type `S`.
    pub fn makes<S: 'static>(&self) -> bool {
        self.makes == TypeId::of::<S>()
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.make, &other.make)
    }
}

impl<G: Game> Clone for Factory<G> {
    fn clone(&self) -> Self {
        Self { make: Arc::clone(&self.make), makes: self.makes }
    }
}
