//! One side's legal moves on a long row: a bit set with prefix counts, so that the n-th move is
//! found quickly.

use crate::game::Cpu;

/// The lowest bit of each byte.
const ONES: u64 = 0x0101_0101_0101_0101;
/// The highest bit of each byte.
const HIGHS: u64 = ONES << 7;

/// A set of cells, as a bit mask for each word of the row.
#[derive(Clone, Default)]
pub struct MoveSet {
    blocks: Vec<Block>,
}

/// The moves in eight words. A word has at most 32, since each needs an empty cell beside it.
#[derive(Clone, Copy, Default)]
struct Block {
    masks: [u64; 8],
    /// Byte i is the number of moves in the words before word i: at most 7 × 32.
    before: u64,
    /// The number of moves in the block.
    len: u32,
}

impl MoveSet {
    /// Replaces the contents with one mask of moves for each word. Returns the number of moves.
    pub fn fill(&mut self, masks: impl ExactSizeIterator<Item = u64>) -> u32 {
        self.blocks.clear();
        self.blocks.resize(masks.len().div_ceil(8), Block::default());
        for (word, mask) in masks.enumerate() {
            self.toggle(word, mask, mask.count_ones().into());
        }
        self.blocks.iter().map(|block| block.len).sum()
    }

    /// Makes this set a copy of `source`, reusing its allocation.
    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
    }

    /// Whether the animal at `cell` can move.
    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        let block = self.blocks.get(cell / 512);
        block.is_some_and(|block| block.masks[cell / 64 % 8] >> (cell % 64) & 1 == 1)
    }

    /// Toggles the moves in the mask `changes` within `word`. `gain` must be the resulting change
    /// in the number of moves.
    #[inline(always)]
    pub fn toggle(&mut self, word: usize, changes: u64, gain: i64) {
        let block = &mut self.blocks[word / 8];
        block.masks[word % 8] ^= changes;
        // One multiplication adds `gain` to the prefix count of every later word in the block.
        let later_words = ONES << 8 << (8 * (word % 8));
        block.before = block.before.wrapping_add(later_words.wrapping_mul(gain as u64));
        block.len = block.len.wrapping_add(gain as u32);
    }

    /// The move that has `rank` moves below it.
    #[inline(always)]
    pub fn nth(&self, mut rank: u32, cpu: Cpu) -> usize {
        let mut index = 0;
        while index + 1 < self.blocks.len() && rank >= self.blocks[index].len {
            rank -= self.blocks[index].len;
            index += 1;
        }
        let block = &self.blocks[index];
        let word = (count_bytes_at_most(block.before, rank) as usize - 1) % 8;
        let rank = rank - u32::from((block.before >> (8 * word)) as u8);
        512 * index + 64 * word + cpu.select(block.masks[word], rank) as usize
    }
}

/// Counts the bytes of `bytes` that are at most `limit`. All eight are compared at once within the
/// register, because a loop's exit would be mispredicted on most moves.
#[inline(always)]
fn count_bytes_at_most(bytes: u64, limit: u32) -> u32 {
    let limits = u64::from(limit) * ONES;
    // Each byte's high bit survives the subtraction if its low seven bits are within the limit's.
    let low_bits_fit = (limits | HIGHS) - (bytes & !HIGHS);
    // A byte fits if its high bit is below the limit's, or the two are equal and its low bits fit.
    let fits = (limits & !bytes) | (!(limits ^ bytes) & low_bits_fit);
    (fits & HIGHS).count_ones()
}
