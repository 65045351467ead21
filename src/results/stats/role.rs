//! The two players of a matchup, whichever side they are on.

use std::ops::{Index, IndexMut, Not};

use crate::Side;

/// One of the two players of a matchup. Results are counted from the point of view of `Player`.
///
/// A role can index a `[T; 2]`, which then has the player first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Opponent,
}

impl Role {
    /// The player, then the opponent.
    pub const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    /// Who plays `side` in game `number`: the player is Left in even games, and Right in odd ones.
    pub fn of(side: Side, number: u64) -> Self {
        if (side == Side::Left) == number.is_multiple_of(2) { Self::Player } else { Self::Opponent }
    }
}

/// The other role.
impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }
}

impl<T> Index<Role> for [T; 2] {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> IndexMut<Role> for [T; 2] {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}
