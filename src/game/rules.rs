//! What the referee needs to know about a game.

use std::fmt::{self, Debug, Display};
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

#[cfg(feature = "cli")]
use super::view::{PlainView, View};
use crate::{Density, Dice, Luck, Side, Solver};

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
    /// A measure of the luck in `random`'s moves, with which a comparison needs fewer games.
    const LUCK: Option<Luck<Self>> = None;

    /// How the game is drawn and explained to a person. Only a built-in game has a view of its own.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    const VIEW: &'static dyn View<Self> = &PlainView;

    /// Deals a starting position, which must depend only on the arguments.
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

    /// A legal move, chosen uniformly at random. An override must choose the same move from the
    /// same dice.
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
    /// `visit` may [`play`](Self::play) on the position that it gets, or call this again on it. All
    /// such moves are taken back. It must not assign another position to it.
    ///
    /// On a board of over 16 cells, `visit` gets the CPU's newer instructions as the referee's own loop
    /// does, as far as it is inlined. Put `#[inline(always)]` before a large closure.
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
        mut visit: impl FnMut(Self::Move, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.moves(side).try_for_each(|chosen| {
            let mut after = self.clone();
            if after.play(side, chosen).is_ok() {
                visit(chosen, &mut after)
            } else {
                ControlFlow::Continue(())
            }
        })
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

    // The remaining methods serve the protocol. The built-in games override them for speed.

    /// Whether [`play`](Self::play) would take this move.
    #[doc(hidden)]
    fn allows(&self, side: Side, chosen: Self::Move) -> bool {
        self.clone().play(side, chosen).is_ok()
    }

    /// Appends the position, as `Display` writes it.
    #[doc(hidden)]
    fn write_position(&self, text: &mut Vec<u8>) {
        text.extend(self.to_string().bytes());
    }

    /// The number that a move is written as, in a game whose moves are all numbers.
    #[doc(hidden)]
    fn move_number(_chosen: Self::Move) -> Option<u32> {
        None
    }

    /// The move that is written as this number, in a game whose moves are all numbers.
    #[doc(hidden)]
    fn numbered_move(_number: u32) -> Option<Self::Move> {
        None
    }

    /// Gives `push` the legal moves as bytes that our Python host decodes, and returns the letter by
    /// which the host knows their form. Only a built-in game has a form of its own.
    #[doc(hidden)]
    fn pack_moves(&self, side: Side, push: impl FnMut(u8)) -> char {
        self.moves(side).flat_map(|chosen| format!("{chosen} ").into_bytes()).for_each(push);
        't'
    }
}

/// A sort key that orders positions from small to large: by the length of their text, and then by
/// the text itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size(usize, String);

impl Size {
    /// The size of a position, or of its text.
    pub fn of(position: &impl Display) -> Self {
        let text = position.to_string();
        Self(text.len(), text)
    }
}

/// Why a move breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove(&'static str);

impl Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for IllegalMove {}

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
