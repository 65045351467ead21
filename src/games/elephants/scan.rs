//! Searches and counts in one layer of a row, across its words.

use super::cells::Cells;

/// The first cell of the layer at or after `cell`, which is on the board.
#[inline(always)]
pub fn next_in(words: &[Cells], cell: usize, layer: impl Fn(&Cells) -> u64) -> Option<usize> {
    let (mut word, mut mask) = (cell / 64, layer(&words[cell / 64]) & !0 << (cell % 64));
    while mask == 0 {
        word += 1;
        mask = layer(words.get(word)?);
    }
    Some(64 * word + mask.trailing_zeros() as usize)
}

/// The last cell of the layer at or before `cell`, which is on the board.
#[inline(always)]
pub fn previous_in(words: &[Cells], cell: usize, layer: impl Fn(&Cells) -> u64) -> Option<usize> {
    let (mut word, mut mask) = (cell / 64, layer(&words[cell / 64]) & !0 >> (63 - cell % 64));
    while mask == 0 {
        word = word.checked_sub(1)?;
        mask = layer(&words[word]);
    }
    Some(64 * word + mask.ilog2() as usize)
}

/// The cells of the layer from `first` to `last`, both included.
#[inline(always)]
pub fn count_between(
    words: &[Cells],
    first: usize,
    last: usize,
    layer: impl Fn(&Cells) -> u64,
) -> u32 {
    let (mut count, mut within) = (0, !0 << (first % 64));
    for cells in &words[first / 64..last / 64] {
        count += (layer(cells) & std::mem::replace(&mut within, !0)).count_ones();
    }
    count + (layer(&words[last / 64]) & within & !0 >> (63 - last % 64)).count_ones()
}
