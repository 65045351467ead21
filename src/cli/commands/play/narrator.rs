//! The running commentary of a game with a person.

use std::io;

use crate::cli::terminal::{self, say};
use crate::game::view::View;
use crate::referee::Observer;
use crate::{Game, Side};

/// Tells each move, and draws the position after it.
pub struct Narrator<'a, G: Game> {
    pub view: &'a dyn View<G>,
    /// The names of Left and Right.
    pub names: [&'a str; 2],
    /// The result of the latest printing, kept here because an observer cannot return an error.
    pub printed: io::Result<()>,
}

impl<G: Game> Narrator<'_, G> {
    /// Prints a message, and below it a drawing of the position.
    pub fn show(&self, message: &str, position: &G) -> io::Result<()> {
        say(format_args!("{message}\n{}\n", self.view.drawing(position, terminal::width())))
    }
}

impl<G: Game> Observer<G> for Narrator<'_, G> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        let name = self.names[side as usize];
        let message = self.view.narration(position, side, chosen);
        self.printed = self.show(&format!("{name} {message}"), position);
    }
}
