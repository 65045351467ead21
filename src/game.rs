//! What the referee needs to know about a game.

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::ops::{ControlFlow, Not, RangeInclusive};
use std::str::FromStr;

use crate::{Density, Dice};

/// A position of a two-player game, with the rules that apply to it.
///
/// The sides take turns, and the side that has no legal move on its turn loses. Every game must
/// end. Positions and moves are written on one line without spaces, and read back as written.
pub trait Game: Clone + Eq + Display + FromStr<Err: Display> + Send + Sync + 'static {
    /// One move.
    type Move: Copy + Eq + Debug + Display + FromStr;

    /// The game's name in commands, files and the protocol: one lower-case word.
    const NAME: &'static str;
    /// The rules, in one short line.
    const SUMMARY: &'static str;
    /// The sizes and density that the game is dealt at.
    const DEALING: Dealing;
    /// The exact solution, which `perfect`, `solve` and contested deals need.
    const SOLVER: Option<Solver<Self>> = None;

    /// Deals a start. It may depend on the arguments alone.
    fn deal(size: usize, density: Density, dice: &mut Dice) -> Self;

    /// The legal moves of `side`, lowest first.
    fn moves(&self, side: Side) -> impl Iterator<Item = Self::Move>;

    /// Makes a move for `side`. The referee's check of every move is this call.
    ///
    /// # Errors
    /// If the move is not among [`moves`](Self::moves); the position then stays as it was.
    fn play(&mut self, side: Side, chosen: Self::Move) -> Result<(), IllegalMove>;

    /// Whether `side` has a legal move.
    fn has_move(&self, side: Side) -> bool {
        self.moves(side).next().is_some()
    }

    /// A legal move, drawn evenly. An override must draw the same move from the same dice.
    ///
    /// # Panics
    /// May panic if `side` has no move.
    fn random_move(&self, side: Side, dice: &mut Dice) -> Self::Move {
        let pick = dice.below(self.moves(side).count());
        self.moves(side).nth(pick).expect("the side to move has a move")
    }

    /// Calls `visit` with each legal move of `side`, lowest first, and the position after it, until
    /// that breaks. This is the quick way to search: the built-in games allocate nothing for it.
    ///
    /// `visit` may call this again on the position that it gets, but must not change it otherwise.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gauntlet::{Elephants, Game, Side};
    ///
    /// let mut board: Elephants = "E..E.R".parse()?;
    /// let found = board.try_each_move(Side::Left, |cell, after| {
    ///     if after.has_move(Side::Right) { ControlFlow::Continue(()) } else { ControlFlow::Break(cell) }
    /// });
    /// assert_eq!(found, ControlFlow::Break(3));
    /// # Ok::<(), gauntlet::BadPosition>(())
    /// ```
    fn try_each_move<B>(
        &mut self,
        side: Side,
        visit: impl FnMut(Self::Move, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        try_each_move_on_copies(self, side, visit)
    }

    /// The side that wins however both play on, with `mover` to move, if that is known.
    ///
    /// With `--adjudicate` the referee asks before each move, and ends the game on an answer, so
    /// an answer must never be wrong.
    fn settled_winner(&self, _mover: Side) -> Option<Side> {
        None
    }

    /// The positions that `check` asks every player about, smallest first.
    fn small_positions() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    /// Positions that are smaller or simpler than this one, for `check` to shrink a fault. Big
    /// steps should come first.
    fn simpler(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }
}

/// Orders piles and boards from small to large, by their text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size(usize, String);

impl Size {
    /// The size of a position, or of its text.
    pub fn of(position: &impl Display) -> Self {
        let text = position.to_string();
        Self(text.len(), text)
    }
}

/// The plain way to do [`Game::try_each_move`].
#[inline]
pub(crate) fn try_each_move_on_copies<G: Game, B>(
    position: &G,
    side: Side,
    mut visit: impl FnMut(G::Move, &mut G) -> ControlFlow<B>,
) -> ControlFlow<B> {
    position.moves(side).try_for_each(|chosen| {
        let mut after = position.clone();
        if after.play(side, chosen).is_ok() {
            visit(chosen, &mut after)
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// One of the two players of a game. It is written `Left` or `Right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that moves the elephants.
    Left,
    /// The side that moves the rhinos.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// `L` or `R`, as in files and the protocol.
    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Left => "L",
            Self::Right => "R",
        }
    }
}

/// The other side.
impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

/// Why a move breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(&'static str);

impl IllegalMove {
    /// `reason` completes the sentence "Left played 3, but …".
    pub const fn new(reason: &'static str) -> Self {
        Self(reason)
    }
}

/// The deal options that a game takes, and their defaults.
#[derive(Clone, Debug)]
pub struct Dealing {
    pub(crate) default_sizes: RangeInclusive<usize>,
    pub(crate) allowed_sizes: RangeInclusive<usize>,
    pub(crate) unit: &'static str,
    pub(crate) default_density: Option<f64>,
}

impl Dealing {
    /// A game without a density. `unit` is what a size counts, such as `"cells"`.
    pub const fn new(
        default_sizes: RangeInclusive<usize>,
        allowed_sizes: RangeInclusive<usize>,
        unit: &'static str,
    ) -> Self {
        Self { default_sizes, allowed_sizes, unit, default_density: None }
    }

    /// Lets the game take `--density`, with this default.
    pub const fn with_density(mut self, default: f64) -> Self {
        self.default_density = Some(default);
        self
    }
}

/// The exact solution of a game.
pub struct Solver<G: Game> {
    wins: fn(&G, Side) -> bool,
    best_move: fn(&G, Side) -> Option<G::Move>,
}

impl<G: Game> Solver<G> {
    /// Makes a solver from the functions behind [`wins`](Self::wins) and
    /// [`best_move`](Self::best_move).
    pub const fn new(
        wins: fn(&G, Side) -> bool,
        best_move: fn(&G, Side) -> Option<G::Move>,
    ) -> Self {
        Self { wins, best_move }
    }

    /// Whether `mover`, whose turn it is, can force a win.
    pub fn wins(&self, position: &G, mover: Side) -> bool {
        (self.wins)(position, mover)
    }

    /// A move that wins if any does, or `None` if `mover` has no move at all.
    #[inline]
    pub fn best_move(&self, position: &G, mover: Side) -> Option<G::Move> {
        (self.best_move)(position, mover)
    }

    /// The moves after which `mover` can still force a win, lowest first.
    pub fn winning_moves(&self, position: &G, mover: Side) -> Vec<G::Move> {
        let mut winning = Vec::new();
        let ControlFlow::<Infallible>::Continue(()) =
            position.clone().try_each_move(mover, |chosen, after| {
                winning.extend((!self.wins(after, !mover)).then_some(chosen));
                ControlFlow::Continue(())
            });
        winning
    }

    /// Whether some move leaves the opponent a won position.
    pub(crate) fn has_losing_move(&self, position: &G, mover: Side) -> bool {
        let stop_if_lost = |_, after: &mut G| {
            if self.wins(after, !mover) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        position.clone().try_each_move(mover, stop_if_lost).is_break()
    }

    /// Whether `chosen` is legal and leaves the opponent a lost position.
    pub(crate) fn move_wins(&self, position: &G, mover: Side, chosen: G::Move) -> bool {
        let mut after = position.clone();
        after.play(mover, chosen).is_ok() && !self.wins(&after, !mover)
    }

    /// Whether whoever moves first can win.
    pub(crate) fn is_contested(&self, position: &G) -> bool {
        Side::BOTH.into_iter().all(|side| self.wins(position, side))
    }
}
