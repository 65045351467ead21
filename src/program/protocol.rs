//! The lines of the protocol.

use std::fmt::Write;

use crate::failure::{Cause, Fault};
use crate::text::shortened;
use crate::{Dice, Game, Side};

/// What to tell the author of a program that prints more than its moves.
pub const MOVES_ALONE: &str =
    "standard output is for moves alone; anything else goes to standard error";

/// Rolls a request's seed.
pub fn seed(dice: &mut Dice) -> usize {
    dice.below(1 << 31)
}

/// Appends a request, with its line break.
pub fn write_request<G: Game>(lines: &mut String, position: &G, side: Side, seed: usize) {
    writeln!(lines, "{} {} {position} {seed}", G::NAME, side.letter())
        .expect("a position can be written");
}

/// The rest of a reply, if it ends in its request's seed.
pub fn before_seed(reply: &str, seed: usize) -> Option<&str> {
    let (rest, last) = reply.rsplit_once([' ', '\t'])?;
    (last.parse() == Ok(seed)).then(|| rest.trim_end())
}

/// The fault that a program reports, if this is such a reply.
pub fn error(reply: &str) -> Option<Fault> {
    let (word, message) = reply.split_once([' ', ':', '\t']).unwrap_or((reply, "no reason given"));
    word.eq_ignore_ascii_case("error").then(|| Fault::error(shortened(message.trim(), 400)))
}

/// The legal move that `text` names.
pub fn read_move<G: Game>(text: &str, position: &G, side: Side) -> Result<G::Move, Fault> {
    let Ok(chosen) = text.parse() else {
        let legal = position.moves(side).next();
        let example =
            legal.map(|legal| format!(": a move is written like {legal}")).unwrap_or_default();
        let message =
            format!("replied '{}', which is no move{example}\n{MOVES_ALONE}", shortened(text, 60));
        return Err(Fault::new(Cause::UnreadableReply, message));
    };
    // The referee checks the move too, but could not say what the program printed.
    Fault::unless_legal(position, side, chosen)
}
