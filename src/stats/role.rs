//! The two players of a matchup, whichever side they are on.

use std::ops::{Index, IndexMut, Not};

use crate::Side;

/// Results are counted from the player's side. A `[T; 2]` is indexed by it, in this order.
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
        Self::BOTH[1 - self as usize]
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
