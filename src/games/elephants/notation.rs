//! Boards as text: `E.R`, and the course's `[ E |   | R ]`.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::board::{Elephants, MAX_CELLS};
use super::cells::Cells;
use crate::games::BadPosition;

/// Writes `E.R..E`. The board without cells is `[]`, so that a position is never blank.
impl Display for Elephants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(64 * self.words().len());
        for cells in self.words() {
            // Every request to a program writes a board, so eight cells are written at a time.
            let elephant_bytes = cells.elephants.to_le_bytes();
            let rhino_bytes = cells.rhinos.to_le_bytes();
            for (elephants, rhinos) in elephant_bytes.into_iter().zip(rhino_bytes) {
                // Each byte starts as a dot, and is raised to a letter where there is an animal.
                let letters = |bits, letter: u8| spread(bits) * u64::from(letter - b'.');
                let dots = u64::from_le_bytes([b'.'; 8]);
                let symbols = dots + letters(elephants, b'E') + letters(rhinos, b'R');
                text.extend(symbols.to_le_bytes());
            }
        }
        let text = str::from_utf8(&text[..self.size()]).map_err(|_| fmt::Error)?;
        f.pad(if text.is_empty() { "[]" } else { text })
    }
}

/// Spreads eight bits over eight bytes: byte i of the result is bit i of `bits`.
fn spread(bits: u8) -> u64 {
    (u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101).swap_bytes()
}

impl Debug for Elephants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads `E.R` in either case, with `.`, `_` or `-` for an empty cell, or `[ E |   | R ]`.
impl FromStr for Elephants {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let text = text.trim();
        let symbols = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(inside) => bracketed(inside)?,
            // Spreadsheets and word processors turn three dots into an ellipsis.
            None => (0..).zip(text.chars()).flat_map(without_ellipsis).collect(),
        };
        if symbols.len() > MAX_CELLS {
            let size = symbols.len();
            return Err(BadPosition(format!("it has {size} cells, but the limit is 10,000")));
        }
        symbols.chunks(64).map(read_word).collect::<Result<_, _>>().map(Self::from_words)
    }
}

/// A character, and its index in the text.
type Symbol = (usize, char);

/// Expands an ellipsis into three dots, and leaves any other symbol as it is.
fn without_ellipsis((index, symbol): Symbol) -> impl Iterator<Item = Symbol> {
    let (symbol, times) = if symbol == '…' { ('.', 3) } else { (symbol, 1) };
    std::iter::repeat_n((index, symbol), times)
}

/// Reads the text between the brackets of `[ E |   | R ]`. A blank cell becomes a dot.
fn bracketed(inside: &str) -> Result<Vec<Symbol>, BadPosition> {
    let mut symbols = Vec::new();
    if inside.is_empty() {
        return Ok(symbols);
    }
    // The index in the whole text, in which the opening bracket comes first.
    let mut start = 1;
    for cell in inside.split('|') {
        let mut marks = (start..).zip(cell.chars()).filter(|(_, mark)| !mark.is_whitespace());
        symbols.push(marks.next().unwrap_or((start, '.')));
        if let Some((index, surplus)) = marks.next() {
            return Err(BadPosition::at(index, surplus, "cells in brackets are separated by '|'"));
        }
        start += cell.chars().count() + 1;
    }
    Ok(symbols)
}

/// Reads up to 64 symbols into one word.
fn read_word(symbols: &[Symbol]) -> Result<Cells, BadPosition> {
    let mut cells = Cells::default();
    for (bit, &(index, symbol)) in symbols.iter().enumerate() {
        let layer = match symbol {
            'E' | 'e' => &mut cells.elephants,
            'R' | 'r' => &mut cells.rhinos,
            '.' | '_' | '-' => &mut cells.empty,
            _ => return Err(BadPosition::at(index, symbol, "a cell is E, R or '.'")),
        };
        *layer |= 1 << bit;
    }
    Ok(cells)
}
