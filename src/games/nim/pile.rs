//! A pile of marbles, with the rules of Nim and their solution.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::game::write_digits;
use crate::games::BadPosition;
use crate::{Dealing, Density, Dice, Game, IllegalMove, Side, Solver};

const MAX_MARBLES: usize = 1_000_000;

/// A pile of marbles. A move takes from 1 to half of them, and is written as the number taken.
/// Whoever faces a single marble has no move, and loses.
///
/// ```
/// use gauntlet::{Game, Nim, Side};
///
/// let mut pile: Nim = "10".parse()?;
/// assert_eq!(pile.winning_take(), Some(3));
/// pile.play(Side::Left, 3)?;
/// assert_eq!(pile.marbles(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nim {
    marbles: usize,
}

impl Nim {
    /// A pile of this many marbles. Returns `None` unless that is from 1 to 1,000,000.
    pub fn new(marbles: usize) -> Option<Self> {
        (1..=MAX_MARBLES).contains(&marbles).then_some(Self { marbles })
    }

    /// The number of marbles in the pile.
    #[inline]
    pub fn marbles(&self) -> usize {
        self.marbles
    }

    /// The move that leaves 2ᵏ − 1 marbles. It is `None` if the pile already has such a size, which
    /// loses for the side to move.
    #[inline]
    pub fn winning_take(&self) -> Option<usize> {
        let target = (1 << (self.marbles + 1).ilog2()) - 1;
        (target < self.marbles).then_some(self.marbles - target)
    }
}

impl Game for Nim {
    type Move = usize;

    const NAME: &'static str = "nim";
    const SUMMARY: &'static str = "take up to half the pile; whoever takes the last marble loses";
    const DEALING: Dealing = Dealing::new(10..=100, 1..=MAX_MARBLES, "marbles");
    // In a lost position, taking 1 leaves the opponent the most ways to go wrong.
    const SOLVER: Option<Solver<Self>> = Some(Solver::new(
        |pile, _| pile.winning_take().is_some(),
        |pile, side| pile.winning_take().or_else(|| pile.moves(side).next()),
    ));
    #[cfg(feature = "cli")]
    const VIEW: &'static dyn crate::game::view::View<Self> = &super::view::PileView;

    #[inline]
    fn deal(size: usize, _: Density, _: &mut Dice) -> Self {
        Self { marbles: size }
    }

    #[inline]
    fn moves(&self, _: Side) -> impl Iterator<Item = usize> {
        1..self.marbles / 2 + 1
    }

    #[inline]
    fn play(&mut self, _: Side, take: usize) -> Result<(), IllegalMove> {
        // A take of 0 wraps around, so one comparison checks both ends of the range.
        if take.wrapping_sub(1) >= self.marbles / 2 {
            return Err(IllegalMove::new("a move takes from 1 to half the pile"));
        }
        self.marbles -= take;
        Ok(())
    }

    #[inline]
    fn random_move(&self, _: Side, dice: &mut Dice) -> usize {
        1 + dice.below(self.marbles / 2)
    }

    fn small_positions() -> impl Iterator<Item = Self> {
        (1..=1_024).map(|marbles| Self { marbles })
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        // Half of the marbles are removed first, then a quarter, and so on.
        let steps = std::iter::successors(Some(self.marbles.div_ceil(2)), |step| Some(step / 2));
        let steps = steps.take_while(|step| (1..self.marbles).contains(step));
        steps.map(|step| Self { marbles: self.marbles - step })
    }

    #[inline]
    fn write_position(&self, text: &mut Vec<u8>) {
        write_digits(text, self.marbles as u32);
    }

    #[inline(always)]
    fn move_number(take: usize) -> Option<u32> {
        take.try_into().ok()
    }

    #[inline(always)]
    fn numbered_move(number: u32) -> Option<usize> {
        Some(number as usize)
    }

    /// The host works the moves out from the pile.
    fn pack_moves(&self, _: Side, _: impl FnMut(u8)) -> char {
        'n'
    }
}

impl Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.marbles.fmt(f)
    }
}

impl FromStr for Nim {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let text = text.trim();
        if let Some((index, found)) = text.chars().enumerate().find(|(_, c)| !c.is_ascii_digit()) {
            return Err(BadPosition::at(index, found, "a pile is written in digits alone"));
        }
        let pile = text.parse().ok().and_then(Self::new);
        pile.ok_or_else(|| BadPosition("a pile has from 1 to 1,000,000 marbles".into()))
    }
}
