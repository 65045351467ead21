//! How the referee holds a player: as a way to make its strategy anew on each thread.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Cancel, Fault};
use crate::{Choice, Dice, Game, Side, Strategy};

/// A position in which a strategy is to move.
pub(crate) struct Turn<'a, G> {
    pub position: &'a G,
    pub side: Side,
    pub dice: &'a mut Dice,
    /// The slot for a late fault of this player. All of its turns in one game share the slot.
    pub late_fault: &'a LateFaultSlot,
}

/// A crash or a hang right after a reply. It comes to light only at a later request, which may be
/// from another game.
pub(crate) struct LateFault {
    /// The seed of the request that was answered.
    pub after_seed: usize,
    pub fault: Fault,
}

/// Where a [`LateFault`] waits for its game's next turn.
pub(crate) type LateFaultSlot = Rc<RefCell<Option<LateFault>>>;

/// A strategy that is quicker when it is asked about several games at once.
pub(crate) trait Pipelined<G: Game>: Strategy<G> {
    /// How many turns the strategy accepts at once. With 1, it plays one game at a time.
    fn window(&self) -> usize;

    /// Is told that a game begins. With a window of 1, all turns until the next call are from it.
    fn begin_game(&mut self) {}

    /// Chooses a move for the first turn, and for any number of the turns that follow it. Each
    /// choice is the one that [`choose`](Strategy::choose) would make. A turn that gets no choice
    /// must have its dice left untouched.
    fn choose_many(&mut self, turns: &mut [Turn<G>]) -> Vec<Choice<G::Move>>;
}

/// Makes a strategy anew, for each thread that needs one.
#[derive(Clone)]
pub(crate) enum Factory<G: Game> {
    /// Makes a strategy in Rust, whose type has this id.
    Native(Arc<MakeNative<G>>, TypeId),
    /// Makes a client of a program, which stops waiting for replies once its `Cancel` is set.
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

    /// Whether this factory makes strategies of type `S`.
    pub fn makes<S: 'static>(&self) -> bool {
        matches!(self, Self::Native(_, made) if *made == TypeId::of::<S>())
    }

    /// Whether the two factories are clones of each other.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Native(one, _), Self::Native(other, _)) => Arc::ptr_eq(one, other),
            (Self::Pipelined(one), Self::Pipelined(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}
