//! How a game is described and drawn for people.

use std::fmt::{Display, Write};

use crate::text::numbers::Sizes;
use crate::text::shortened;
use crate::{Game, Side};

/// Why a move threw a win away, in the game's own terms.
#[derive(Debug)]
pub struct Reason {
    /// A short description that all blunders of this kind share, by which they are counted.
    pub kind: &'static str,
    /// The explanation of this particular blunder.
    pub text: String,
}

/// The game-specific text and drawings that `play`, `solve`, `replay` and `check` show. Every
/// method has a default that works for any game.
pub trait View<G: Game> {
    /// A short excerpt of a position, around the move that led to it.
    fn excerpt(&self, position: &G, _after: G::Move) -> String {
        shortened(&position.to_string(), 36)
    }

    /// The legal moves, in words.
    fn legal_moves(&self, position: &G, side: Side) -> String {
        listed(position.moves(side))
    }

    /// The legal moves as alternatives for a person to choose from, such as `1 or 4 or 7`.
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

    /// The winning move `better` in words, with the reason why it wins.
    fn advice(&self, _position: &G, _side: Side, better: G::Move) -> String {
        format!("playing {better} keeps the win")
    }

    /// The rules and the idea of the game, in a few short paragraphs for a newcomer.
    fn rules(&self) -> &'static [&'static str] {
        const { &[G::SUMMARY] }
    }

    /// How far Left is ahead with best play, if that is known. It is above 0 if Left wins.
    fn lead(&self, position: &G, mover: Side) -> Option<f64> {
        let solver = G::SOLVER?;
        let winner = if solver.wins(position, mover) { mover } else { !mover };
        Some(if winner == Side::Left { 1.0 } else { -1.0 })
    }

    /// The size of a position, as `--size` counts it, if that is known.
    fn size(&self, _position: &G) -> Option<usize> {
        None
    }

    /// Whether positions get smaller as a game goes on, as a pile of marbles does.
    fn shrinks(&self) -> bool {
        false
    }

    /// A player's exact win rates in words, if the game can work them out. `answers` are the player's
    /// moves, and `sizes` those of the starts, each as likely as the others.
    fn exact_rates(&self, _answers: &[(&G, Side, G::Move)], _sizes: &[usize]) -> Option<String> {
        None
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

    /// The prompt that asks a person for a move.
    fn question(&self, position: &G, side: Side) -> String {
        format!("Your move ({})?", self.choices(position, side))
    }

    /// Describes a move. The text follows the mover's name in a sentence.
    fn narration(&self, _position: &G, _side: Side, chosen: G::Move) -> String {
        format!("plays {chosen}.")
    }

    /// Says how the game was lost. The text follows the loser's name in a sentence.
    fn defeat(&self) -> &'static str {
        "has no move."
    }

    /// The names of Left and Right for a person, or `None` if the side makes no difference.
    fn sides(&self) -> Option<[&'static str; 2]> {
        Some(["left", "right"])
    }

    /// The sizes of start that fit a terminal of `width` columns. If a game returns sizes, `play`
    /// deals at those sizes, and only starts that the first mover can win.
    fn sizes_for_person(&self, _width: usize) -> Option<Sizes> {
        None
    }
}

/// The view of a game that has none of its own.
pub struct PlainView;

impl<G: Game> View<G> for PlainView {}

/// Joins moves with spaces, as in `1 4 7`.
pub fn spaced(moves: impl IntoIterator<Item: Display>) -> String {
    let mut text = String::new();
    for chosen in moves {
        write!(text, "{chosen} ").expect("a move can be written");
    }
    text.pop();
    text
}

/// Like [`spaced`], but returns `none` if there are no moves.
pub fn listed(moves: impl IntoIterator<Item: Display>) -> String {
    let text = spaced(moves);
    if text.is_empty() { "none".into() } else { text }
}
