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

/// A position in which a strategy is to move.
pub(crate) struct Turn<'a, G> {
    pub position: &'a G,
    pub side: Side,
    pub dice: &'a mut Dice,
}

/// A strategy that is quicker when it is asked about several games at once.
pub(crate) trait Pipelined<G: Game>: Strategy<G> {
    /// How many turns it would take at once. With 1, it gets one game at a time.
    fn window(&self) -> usize;

    /// Chooses for the first turn, and for as many after it as it likes. The choices are those of
    /// [`choose`](Strategy::choose), and the dice of the other turns are left as they were.
    fn choose_many(&mut self, turns: &mut [Turn<G>]) -> Vec<Choice<G::Move>>;
}

/// Makes a strategy anew, for each thread that needs one.
#[derive(Clone)]
pub(crate) enum Factory<G: Game> {
    /// With the type that it makes.
    Native(Arc<MakeNative<G>>, TypeId),
    /// What it makes stops waiting once the flag is set.
    Pipelined(Arc<MakePipelined<G>>),
}

type MakeNative<G> = dyn Fn() -> Box<dyn Strategy<G>> + Send + Sync;
type MakePipelined<G> = dyn Fn(&Cancel) -> Box<dyn Pipelined<G>> + Send + Sync;

impl<G: Game> Factory<G> {
    /// Wraps a function that makes a strategy in Rust.
    pub fn new<S: Strategy<G> + 'static>(make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        Self::Native(Arc::new(move || Box::new(make())), TypeId::of::<S>())
    }

    /// A new value of the strategy.
    pub fn make(&self, cancel: &Cancel) -> Box<dyn Strategy<G>> {
        match self {
            Self::Native(make, _) => make(),
            Self::Pipelined(make) => make(cancel),
        }
    }

    /// Whether the strategies are of type `S`.
    pub fn makes<S: 'static>(&self) -> bool {
        matches!(self, Self::Native(_, made) if *made == TypeId::of::<S>())
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Native(one, _), Self::Native(other, _)) => Arc::ptr_eq(one, other),
            (Self::Pipelined(one), Self::Pipelined(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}
