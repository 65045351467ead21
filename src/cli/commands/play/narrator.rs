//! The running commentary of a game with a person.

use std::io;

use crate::cli::terminal::{self, say};
use crate::referee::Observer;
use crate::views::View;
use crate::{Game, Side};

/// Tells each move, and draws the position after it.
pub struct Narrator<'a, G: Game> {
    pub view: &'a dyn View<G>,
    /// Who is Left, and who is Right.
    pub names: [&'a str; 2],
    pub printed: io::Result<()>,
}

impl<G: Game> Narrator<'_, G> {
    /// Prints the news, over a drawing of the position.
    pub fn show(&self, news: &str, position: &G) -> io::Result<()> {
        say(format_args!("{news}\n{}\n", self.view.drawing(position, terminal::width())))
    }
}

impl<G: Game> Observer<G> for Narrator<'_, G> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        let (name, message) =
            (self.names[side as usize], self.view.narration(position, side, chosen));
        self.printed = self.show(&format!("{name} {message}"), position);
    }
}
