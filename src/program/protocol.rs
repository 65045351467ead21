//! Writes the protocol's requests, and parses its replies.

use super::Program;
use crate::game::{from_letters, read_digits, to_letters, write_digits};
use crate::strategies::{Cause, Detail, Fault, Turn};
use crate::text::shortened;
use crate::{Dice, Game, Side};

/// What to tell the author of a program that prints more than its moves.
pub const MOVES_ALONE: &str =
    "standard output is for moves alone; anything else goes to standard error";

/// Draws the seed for a request.
#[inline(always)]
pub fn seed(dice: &mut Dice) -> u32 {
    dice.below(1 << 31) as u32
}

/// Appends a request, with its line break.
#[inline]
pub fn write_request<G: Game>(
    lines: &mut Vec<u8>,
    is_function: bool,
    position: &G,
    side: Side,
    seed: u32,
) {
    lines.extend_from_slice(G::NAME.as_bytes());
    lines.extend_from_slice(&[b' ', side.letter().as_bytes()[0], b' ']);
    position.write_position(lines);
    lines.push(b' ');
    write_digits(lines, seed);
    if is_function {
        write_moves(lines, position, side);
    }
    lines.push(b'\n');
}

/// One request to `program`, with its line break.
pub fn request<G: Game>(program: &Program, position: &G, side: Side, seed: u32) -> String {
    let mut line = Vec::new();
    write_request(&mut line, program.is_function(), position, side, seed);
    String::from_utf8(line).expect("a position is text")
}

/// Appends a request in the dialect of [`serve`](crate::serve). If the program holds the game in the
/// turn's slot, it gets only the opponent's move.
#[inline(always)]
pub fn write_to_slot<G: Game>(lines: &mut Vec<u8>, turn: &Turn<G>, is_held: bool, seed: u32) {
    let (slot, seed) = (to_letters(turn.slot), to_letters(seed));
    if let Some(last_move) = turn.last_move.filter(|_| is_held).and_then(G::move_number) {
        lines.push(b'=');
        lines.extend_from_slice([slot, seed, to_letters(last_move)].as_flattened());
    } else {
        lines.push(b'+');
        lines.extend_from_slice([slot, seed].as_flattened());
        lines.push(turn.side.letter().as_bytes()[0]);
        turn.position.write_position(lines);
    }
    lines.push(b'\n');
}

/// The move in a reply to such a request, if the reply has this seed.
#[inline(always)]
pub fn read_from_slot<G: Game>(reply: &[u8], seed: u32) -> Option<G::Move> {
    let (&[chosen, echo], []) = reply.as_chunks() else { return None };
    from_letters(chosen).filter(|_| echo == to_letters(seed)).and_then(G::numbered_move)
}

/// The move in a reply that is just a number, a space and this seed, as nearly all are.
#[inline(always)]
pub fn read_usual_reply<G: Game>(reply: &[u8], seed: u32) -> Option<G::Move> {
    let space = reply.iter().position(|&byte| byte == b' ')?;
    let has_seed = read_digits(&reply[space + 1..]) == Some(seed);
    read_digits(&reply[..space]).filter(|_| has_seed).and_then(G::numbered_move)
}

/// Appends the field that our Python host reads the legal moves from: a letter for the kind of game,
/// and then bytes in hex, which Python decodes quickly.
fn write_moves<G: Game>(line: &mut Vec<u8>, position: &G, side: Side) {
    const HEX: &[u8; 16] = b"0123456789abcdef";
    // The letter comes first, but is known last.
    line.extend(b" ?");
    let letter_at = line.len() - 1;
    let push = |byte: u8| line.extend([HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]]);
    let letter = position.pack_moves(side, push);
    line[letter_at] = letter as u8;
}

/// The reply without its last word, if that word is the request's seed.
pub fn before_seed(reply: &str, seed: u32) -> Option<&str> {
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
