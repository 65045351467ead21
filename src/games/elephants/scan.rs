//! Searches and counts across the words of a row. Each function takes a `layer`, which picks the
//! bitboard to look at in each word.

use super::cells::Cells;

/// The first cell of the layer at or after `cell`. `cell` must be on the board.
#[inline(always)]
pub fn next_in(words: &[Cells], cell: usize, layer: impl Fn(&Cells) -> u64) -> Option<usize> {
    let mut word = cell / 64;
    let mut mask = layer(&words[word]) & (!0 << (cell % 64));
    while mask == 0 {
        word += 1;
        mask = layer(words.get(word)?);
    }
    Some(64 * word + mask.trailing_zeros() as usize)
}

/// The last cell of the layer at or before `cell`. `cell` must be on the board.
#[inline(always)]
pub fn previous_in(words: &[Cells], cell: usize, layer: impl Fn(&Cells) -> u64) -> Option<usize> {
    let mut word = cell / 64;
    let mut mask = layer(&words[word]) & (!0 >> (63 - cell % 64));
    while mask == 0 {
        word = word.checked_sub(1)?;
        mask = layer(&words[word]);
    }
    Some(64 * word + mask.ilog2() as usize)
}

/// Counts the cells of the layer from `first` to `last`, both included.
#[inline(always)]
pub fn count_between(
    words: &[Cells],
    first: usize,
    last: usize,
    layer: impl Fn(&Cells) -> u64,
) -> u32 {
    let mut count = 0;
    // Only the first word has cells before `first` to leave out.
    let mut from_first = !0 << (first % 64);
    for cells in &words[first / 64..last / 64] {
        count += (layer(cells) & from_first).count_ones();
        from_first = !0;
    }
    let up_to_last = !0 >> (63 - last % 64);
    count + (layer(&words[last / 64]) & from_first & up_to_last).count_ones()
}
