//! How the referee holds a player: as a way to make its strategy anew on each thread.

use std::any::TypeId;
use std::sync::Arc;

use super::Cancel;
use crate::{Choice, Dice, Game, Side, Strategy};

/// A position in which a strategy is to move.
pub(crate) struct Turn<'a, G: Game> {
    pub position: &'a G,
    pub side: Side,
    pub dice: &'a mut Dice,
    /// The opponent's move that led here, unless this is the start.
    pub last_move: Option<G::Move>,
    /// A small number that no other open game has.
    pub slot: u32,
    /// What this player has noted at its earlier turns of this game.
    pub memo: &'a mut Memo,
}

/// What a [`Pipelined`] strategy notes about one game. It is all zeros at the game's start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    /// The number that the strategy has given to the game.
    pub game: u64,
    /// The number of the process that holds the game's position after the strategy's latest move.
    pub keeper: u64,
}

/// A strategy that is quicker when it is asked about several games at once.
pub(crate) trait Pipelined<G: Game>: Strategy<G> {
    /// How many turns the strategy accepts at once. With 1, it plays one game at a time.
    fn window(&self) -> usize;

    /// Is told that a game begins. With a window of 1, all turns until the next call are from it.
    fn begin_game(&mut self) {}

    /// Adds a choice for the first turn, and for any number of the turns that follow it. Each
    /// choice is the one that [`choose`](Strategy::choose) would make. A turn that gets no choice
    /// must have its dice left untouched.
    fn choose_many(&mut self, turns: &mut [Turn<G>], choices: &mut Vec<Choice<G::Move>>);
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
