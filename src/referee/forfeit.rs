//! A game that was lost by a fault.

use std::fmt::{self, Display};

use crate::results::stats::Role;
use crate::strategies::Fault;
use crate::text::{indented, shortened};
use crate::{Game, Side};

/// A game that a player lost by a fault, and what the fault was.
///
/// It displays as the command line shows it: the position, what the player did, and the last lines
/// that a program printed on standard error.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub(crate) number: u64,
    pub(crate) side: Side,
    pub(crate) position: String,
    pub(crate) fault: Fault,
    /// Whether the game was settled by then, so that adjudication would have hidden the fault.
    pub(crate) was_settled: bool,
}

impl Forfeit {
    pub(super) fn new(number: u64, side: Side, position: &impl Game, fault: Fault) -> Self {
        let was_settled = position.settled_winner(side).is_some();
        Self { number, side, position: position.to_string(), fault, was_settled }
    }

    /// The game's number, for [`Tournament::replay`](crate::Tournament::replay).
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The side that the player had.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The position in which the player gave no legal move, as text.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// The kind of fault, as the log names it: `illegal move`, `unreadable reply`, `error`, `panic`,
    /// `crash` or `timeout`.
    pub fn kind(&self) -> &'static str {
        self.fault.cause.name()
    }

    /// What the player did, such as `played 7, but …`. For a panic, it has the place and the message.
    pub fn reason(&self) -> &str {
        &self.fault.message
    }

    /// Whose fault it was.
    pub(crate) fn role(&self) -> Role {
        Role::of(self.side, self.number)
    }
}

impl Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fault.describe(self.side, &self.position))
    }
}

impl Fault {
    /// What the player did, and what it printed.
    pub fn describe(&self, side: Side, position: &str) -> String {
        let position = shortened(position, 60);
        let message = indented(&format!("{side} to move on `{position}` {}", self.message), "");
        match &*self.stderr_tail {
            "" => message,
            stderr_tail => format!("{message}\nit printed:\n{}", indented(stderr_tail, "  | ")),
        }
    }
}
