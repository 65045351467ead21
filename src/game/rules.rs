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
    /// A measure of the luck in `random`'s moves, with which a comparison needs fewer games.
    const LUCK: Option<Luck<Self>> = None;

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

/// Implements [`Game::try_each_move`] by cloning the position for each move.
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

/// The exact solution of a game. [`Solver::exhaustive`] gives any small game one.
pub struct Solver<G: Game> {
    wins: fn(&G, Side) -> bool,
    best_move: fn(&G, Side) -> Option<G::Move>,
    /// A quicker way than to solve the position after each move, if the game has one.
    winning_moves: Option<ListMoves<G>>,
}

type ListMoves<G> = fn(&G, Side) -> Vec<<G as Game>::Move>;

impl<G: Game> Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", &G::NAME).finish_non_exhaustive()
    }
}

impl<G: Game> Solver<G> {
    /// Makes a solver from the functions behind [`wins`](Self::wins) and
    /// [`best_move`](Self::best_move).
    pub const fn new(
        wins: fn(&G, Side) -> bool,
        best_move: fn(&G, Side) -> Option<G::Move>,
    ) -> Self {
        Self { wins, best_move, winning_moves: None }
    }

    /// Takes the function that [`winning_moves`](Self::winning_moves) is to call.
    pub(crate) const fn with_winning_moves(self, winning_moves: ListMoves<G>) -> Self {
        Self { winning_moves: Some(winning_moves), ..self }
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
        if let Some(winning_moves) = self.winning_moves {
            return winning_moves(position, mover);
        }
        let mut winning = Vec::new();
        match position.settled_winner(mover) {
            Some(winner) if winner == mover => return position.moves(mover).collect(),
            Some(_) => return winning,
            None => {}
        }
        let ControlFlow::<Infallible>::Continue(()) =
            position.clone().try_each_move(mover, |chosen, after| {
                if !self.wins(after, !mover) {
                    winning.push(chosen);
                }
                ControlFlow::Continue(())
            });
        winning
    }

    /// Whether some move of `mover` wins and some move loses, so that its choice decides the game.
    pub fn is_decisive(&self, position: &G, mover: Side) -> bool {
        if position.settled_winner(mover).is_some() || !self.wins(position, mover) {
            return false;
        }
        if let Some(winning_moves) = self.winning_moves {
            return winning_moves(position, mover).len() < position.moves(mover).count();
        }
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

/// Measures how much each move of `random` helps its opponent, so that comparisons can take that out.
pub struct Luck<G: Game>(LuckMeasure<G>);

enum LuckMeasure<G: Game> {
    /// The luck follows from this estimate, which is made after each legal move in turn.
    WinChance(fn(&G, Side) -> f64),
    /// The game works the luck out itself, which is quicker.
    OfMove(fn(&G, Side, G::Move) -> f64),
}

impl<G: Game> Debug for Luck<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Luck").field("game", &G::NAME).finish_non_exhaustive()
    }
}

impl<G: Game> Luck<G> {
    /// `win_chance` estimates, from 0 to 1, how often the side to move beats `random` from a
    /// position. It must depend on its arguments alone. A poor estimate biases nothing, and only
    /// saves fewer games.
    pub const fn new(win_chance: fn(&G, Side) -> f64) -> Self {
        Self(LuckMeasure::WinChance(win_chance))
    }

    /// Takes the function that [`of_move`](Self::of_move) is to call.
    pub(crate) const fn from_luck_of_move(of_move: fn(&G, Side, G::Move) -> f64) -> Self {
        Self(LuckMeasure::OfMove(of_move))
    }

    /// The opponent's chance after `side` plays `chosen`, less its mean over all legal moves. For a
    /// move that is chosen evenly, the mean of this is exactly 0.
    pub(crate) fn of_move(&self, position: &G, side: Side, chosen: G::Move) -> f64 {
        let win_chance = match self.0 {
            LuckMeasure::WinChance(win_chance) => win_chance,
            LuckMeasure::OfMove(of_move) => return of_move(position, side, chosen),
        };
        let (mut after_chosen, mut total, mut count) = (0.0, 0.0, 0.0);
        let ControlFlow::<Infallible>::Continue(()) =
            position.clone().try_each_move(side, |legal, after| {
                let estimate = win_chance(after, !side);
                let chance = if estimate.is_nan() { 0.5 } else { estimate.clamp(0.0, 1.0) };
                if legal == chosen {
                    after_chosen = chance;
                }
                total += chance;
                count += 1.0;
                ControlFlow::Continue(())
            });
        after_chosen - total / count
    }
}
