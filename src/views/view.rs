//! The words and pictures that a game can have of its own.

use std::fmt::{Display, Write};

use crate::run::DealOptions;
use crate::text::shortened;
use crate::{Game, Side};

/// Why a move threw a win away, in the game's own terms.
pub struct Reason {
    /// What it shares with other blunders of its kind.
    pub kind: &'static str,
    pub text: String,
}

/// The words and pictures of `play`, `solve`, `replay` and `check`.
pub trait View<G: Game> {
    /// A position on part of a line, around the move that led to it.
    fn excerpt(&self, position: &G, _after: G::Move) -> String {
        shortened(&position.to_string(), 36)
    }

    /// The legal moves, in words.
    fn legal_moves(&self, position: &G, side: Side) -> String {
        listed(position.moves(side))
    }

    /// The same, as a choice for a person.
    fn choices(&self, position: &G, side: Side) -> String {
        listed(position.moves(side)).replace(' ', " or ")
    }

    /// Why the solver's verdict holds.
    fn explanation(&self, _position: &G) -> Option<String> {
        None
    }

    /// Why `chosen` turns this won position into a lost one.
    fn reason(&self, _position: &G, _side: Side, _chosen: G::Move) -> Reason {
        let kind = "gave up a won position";
        Reason { kind, text: kind.into() }
    }

    /// How far Left is ahead with best play, if that is known: above 0 if it wins.
    fn lead(&self, position: &G, mover: Side) -> Option<f64> {
        G::SOLVER.map(|solver| {
            if solver.wins(position, mover) == (mover == Side::Left) { 1.0 } else { -1.0 }
        })
    }

    /// The size of a position, as `--size` counts it, if that is known.
    fn size(&self, _position: &G) -> Option<usize> {
        None
    }

    /// Whether a game goes through smaller sizes than that of its start.
    fn shrinks(&self) -> bool {
        false
    }

    /// How the replay page draws the game: `pile`, `row`, or as `text`.
    fn picture(&self) -> &'static str {
        "text"
    }

    /// The position, in at most `width` columns.
    fn drawing(&self, position: &G, width: usize) -> String {
        textwrap::fill(&position.to_string(), width)
    }

    /// Introduces the start of a game.
    fn opening(&self, _start: &G) -> String {
        "The game starts from:".into()
    }

    /// Asks the person for a move.
    fn question(&self, position: &G, side: Side) -> String {
        format!("Your move ({})?", self.choices(position, side))
    }

    /// Completes a sentence that begins with the mover's name.
    fn narration(&self, _position: &G, _side: Side, chosen: G::Move) -> String {
        format!("plays {chosen}.")
    }

    /// Completes a sentence that begins with the loser's name.
    fn defeat(&self) -> &'static str {
        "has no move."
    }

    /// What a person calls Left and Right, unless the two are alike.
    fn sides(&self) -> Option<[&'static str; 2]> {
        Some(["left", "right"])
    }

    /// Adapts the deals to a person at a terminal of `width` columns.
    fn deal_for_person(&self, _deals: &mut DealOptions, _width: usize) {}
}

/// Writes `1 4 7`.
pub fn spaced(moves: impl IntoIterator<Item: Display>) -> String {
    let mut text = String::new();
    moves.into_iter().for_each(|chosen| write!(text, "{chosen} ").expect("a move can be written"));
    text.pop();
    text
}

/// Writes `1 4 7`, or `none`.
pub fn listed(moves: impl IntoIterator<Item: Display>) -> String {
    Some(spaced(moves)).filter(|text| !text.is_empty()).unwrap_or("none".into())
}
