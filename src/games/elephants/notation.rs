//! Boards as text: `E.R`, and the course's `[ E |   | R ]`.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::board::{Elephants, MAX_CELLS};
use super::cells::Cells;
use crate::games::BadPosition;

/// Writes `E.R..E`. The board without cells is `[]`, so that a position is never blank.
impl Display for Elephants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write(self, &mut text);
        f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// Appends a board's text. Every request to a program has one, so eight cells are written at a time.
#[inline]
pub(super) fn write(board: &Elephants, text: &mut Vec<u8>) {
    let end = text.len() + board.size();
    if board.size() == 0 {
        return text.extend(b"[]");
    }
    for cells in board.words() {
        let (elephants, rhinos) = (cells.elephants.to_le_bytes(), cells.rhinos.to_le_bytes());
        let word: [[u8; 8]; 8] = std::array::from_fn(|at| symbols(elephants[at], rhinos[at]));
        text.extend_from_slice(word.as_flattened());
    }
    text.truncate(end);
}

/// The symbols of eight cells. Each starts as a dot, and is raised to a letter where there is an animal.
#[inline(always)]
fn symbols(elephants: u8, rhinos: u8) -> [u8; 8] {
    const fn raises(letter: u8) -> [u64; 256] {
        let mut table = [0; 256];
        let mut bits = 1usize;
        while bits < 256 {
            let lowest = ((letter - b'.') as u64) << (8 * bits.trailing_zeros());
            table[bits] = table[bits & (bits - 1)] + lowest;
            bits += 1;
        }
        table
    }
    static TO_ELEPHANTS: [u64; 256] = raises(b'E');
    static TO_RHINOS: [u64; 256] = raises(b'R');
    let dots = u64::from_le_bytes([b'.'; 8]);
    (dots + TO_ELEPHANTS[usize::from(elephants)] + TO_RHINOS[usize::from(rhinos)]).to_le_bytes()
}

/// Reads up to 64 cells, eight at a time, if they are just as [`write`] writes them.
fn read_plain_word(text: &[u8]) -> Option<Cells> {
    let mut padded = [b'.'; 64];
    padded[..text.len()].copy_from_slice(text);
    let mut cells = Cells::default();
    for (at, eight) in padded.as_chunks::<8>().0.iter().enumerate() {
        // Of the three symbols, only `E` has bit 0, and only `R` has bit 4. The product gathers one
        // bit of each byte in the highest byte.
        let having = |bit: u32| {
            let flags = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
            (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let (elephants, rhinos) = (having(0), having(4));
        if elephants & rhinos != 0 || symbols(elephants, rhinos) != *eight {
            return None;
        }
        cells.elephants |= u64::from(elephants) << (8 * at);
        cells.rhinos |= u64::from(rhinos) << (8 * at);
    }
    cells.empty = !(cells.elephants | cells.rhinos) & (u64::MAX >> (64 - text.len()));
    Some(cells)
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
        let plain = text.as_bytes().chunks(64).map(read_plain_word);
        if text.len() <= MAX_CELLS
            && let Some(words) = plain.collect()
        {
            return Ok(Self::from_words(words));
        }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Density, Dice, Game, Side};

    #[test]
    fn the_quick_ways_to_write_read_and_check_agree_with_the_plain_ones() {
        let mut dice = Dice::new(1);
        for size in 1..300 {
            let board = Elephants::deal(size, Density::new(0.6).unwrap(), &mut dice);
            let symbol = |cell| super::super::cells::symbol(board.words(), cell).unwrap();
            let text = String::from_iter((0..size).map(symbol));
            assert_eq!(board.to_string(), text);
            assert_eq!(text.parse(), Ok(board.clone()));
            assert_eq!(text.to_lowercase().parse(), Ok(board.clone()));
            for (cell, side) in (0..size + 2).flat_map(|cell| Side::BOTH.map(|side| (cell, side))) {
                assert_eq!(board.allows(side, cell), board.clone().play(side, cell).is_ok());
            }
        }
        for byte in (0..128u8).filter(|byte| !b"ER.".contains(byte)) {
            assert!(read_plain_word(&[b'E', byte]).is_none());
        }
    }
}
