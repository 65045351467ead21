//! Writes the protocol's requests, and parses its replies.

use std::fmt::Write;

use super::Program;
use crate::strategies::{Cause, Detail, Fault};
use crate::text::shortened;
use crate::{Dice, Game, Side};

/// What to tell the author of a program that prints more than its moves.
pub const MOVES_ALONE: &str =
    "standard output is for moves alone; anything else goes to standard error";

/// Draws the seed for a request.
pub fn seed(dice: &mut Dice) -> usize {
    dice.below(1 << 31)
}

/// Appends a request to `program`, with its line break.
pub fn write_request<G: Game>(
    lines: &mut String,
    program: &Program,
    position: &G,
    side: Side,
    seed: usize,
) {
    write!(lines, "{} {} {position} {seed}", G::NAME, side.letter())
        .expect("a position can be written");
    if program.is_function() {
        write_moves(lines, position, side);
    }
    lines.push('\n');
}

/// Appends the field that our Python host reads the legal moves from: a letter for the kind of game,
/// and then bytes in hex, which Python decodes quickly.
fn write_moves<G: Game>(line: &mut String, position: &G, side: Side) {
    // The letter comes first, but is known last.
    line.push_str(" ?");
    let letter_at = line.len() - 1;
    let letter = position.pack_moves(side, |byte| {
        line.push(b"0123456789abcdef"[usize::from(byte >> 4)].into());
        line.push(b"0123456789abcdef"[usize::from(byte & 15)].into());
    });
    line.replace_range(letter_at..=letter_at, letter.encode_utf8(&mut [0; 4]));
}

/// The reply without its last word, if that word is the request's seed.
pub fn before_seed(reply: &str, seed: usize) -> Option<&str> {
    let (rest, last) = reply.rsplit_once([' ', '\t'])?;
    (last.parse() == Ok(seed)).then(|| rest.trim_end())
}

/// The fault that a program reports, if the reply begins with the word `error`.
pub fn error(reply: &str) -> Option<Fault> {
    let (word, message) = reply.split_once([' ', ':', '\t']).unwrap_or((reply, "no reason given"));
    // A reply is a single line, so a message of several lines has tabs between them.
    let lines = || shortened(message.trim(), 800).replace('\t', "\n  ");
    word.eq_ignore_ascii_case("error").then(|| Fault::error(lines()))
}

/// Parses `text` as a move, and checks that the move is legal.
pub fn read_move<G: Game>(
    text: &str,
    program: &Program,
    position: &G,
    side: Side,
) -> Result<G::Move, Fault> {
    let Ok(chosen) = text.parse() else {
        let legal = position.moves(side).next();
        let example =
            legal.map(|legal| format!(": a move is written like {legal}")).unwrap_or_default();
        let shown = shortened(text, 60);
        // The author of a class or a function has never met the protocol.
        let message = if program.speaks_protocol() {
            format!("replied '{shown}', which is no move{example}\n{MOVES_ALONE}")
        } else {
            format!("returned '{shown}', which is no move{example}")
        };
        let detail = Detail::Said(text.into());
        return Err(Fault { detail, ..Fault::new(Cause::UnreadableReply, message) });
    };
    // The referee checks the move too, but could not say what the program printed.
    Fault::unless_legal(position, side, chosen)
}
