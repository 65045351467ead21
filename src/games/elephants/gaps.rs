//! Finds the hottest gap quickly enough for every move of a gauntlet.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::cells::Cells;
use super::moves::Moves;
use super::scan::{next_in, previous_in};
use crate::game::Cpu;

/// A cache of one board's gaps, sorted by heat. It stays valid as the game goes on, because a gap
/// only ever shrinks and its heat never changes.
#[derive(Default)]
pub struct GapCache {
    by_heat: OnceLock<Vec<Gap>>,
    /// How many gaps at the start of `by_heat` are known to be closed.
    closed: AtomicUsize,
}

/// A copy starts empty, since its game may go another way.
impl Clone for GapCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy)]
struct Gap {
    /// Where the front rhino stood when the gap was cached.
    rhino: usize,
    heat: usize,
}

/// A gap that still has empty cells.
pub struct OpenGap {
    pub heat: usize,
    pub cells: Range<usize>,
}

impl GapCache {
    /// How many gaps are known to be closed, or `None` if the cache has not been filled.
    #[inline(always)]
    pub fn progress(&mut self) -> Option<usize> {
        self.by_heat.get_mut().map(|_| *self.closed.get_mut())
    }

    /// Restores the cache to an earlier [`progress`](Self::progress), when moves are taken back.
    #[inline(always)]
    pub fn rewind(&mut self, progress: Option<usize>) {
        if self.by_heat.get().is_some() {
            match progress {
                Some(closed) => *self.closed.get_mut() = closed,
                None => *self = Self::default(),
            }
        }
    }

    /// The cells of the hottest open gap. Among gaps of equal heat it picks the shortest, which
    /// leaves a careless opponent the fewest lucky moves, and then the leftmost.
    #[inline]
    pub fn hottest(&self, words: &[Cells]) -> Option<Range<usize>> {
        let gaps = self.filled(words);
        let mut closed = self.closed.load(Relaxed);
        for equally_hot in gaps[closed..].chunk_by(|a, b| a.heat == b.heat) {
            let cells = equally_hot.iter().map(|gap| cells_of(words, gap.rhino));
            if let Some(gap) = cells.filter(|gap| !gap.is_empty()).min_by_key(Range::len) {
                return Some(gap);
            }
            closed += equally_hot.len();
            self.closed.store(closed, Relaxed);
        }
        None
    }

    /// The open gaps, hottest first.
    #[inline]
    pub fn open(&self, words: &[Cells]) -> Vec<OpenGap> {
        let cached = &self.filled(words)[self.closed.load(Relaxed)..];
        let mut open = Vec::with_capacity(cached.len());
        for gap in cached {
            let cells = cells_of(words, gap.rhino);
            if !cells.is_empty() {
                open.push(OpenGap { heat: gap.heat, cells });
            }
        }
        open
    }

    #[inline]
    fn filled(&self, words: &[Cells]) -> &[Gap] {
        self.by_heat.get_or_init(|| {
            Cpu::detect().dispatch(
                #[inline(always)]
                |_| open_gaps(words),
            )
        })
    }
}

/// The open gaps, hottest first.
#[inline(always)]
fn open_gaps(words: &[Cells]) -> Vec<Gap> {
    let mut gaps = Vec::with_capacity(8 * words.len());
    let mut after_elephants = Lookahead::default();
    let mut after_rhinos = Lookahead::default();
    // Animals are counted from the left, so a herd's heat is the difference of two counts. These
    // are the counts before the current word and before the current herd.
    let mut before_word = 0;
    let mut before_herd = 0;
    // The cell of the current herd's front rhino, once it is found.
    let mut front = None;
    let mut end_herd = |front: Option<usize>, before_next: usize| {
        if let Some(rhino) = front {
            gaps.push(Gap { rhino, heat: before_next - before_herd });
        }
        before_herd = before_next;
    };

    for (word, cells) in words.iter().enumerate() {
        let animals = cells.elephants | cells.rhinos;
        // A herd starts at an elephant that follows a rhino. Its front rhino follows an elephant.
        let herd_starts = after_rhinos.next_animals(cells.rhinos, cells.empty) & cells.elephants;
        let mut fronts = after_elephants.next_animals(cells.elephants, cells.empty) & cells.rhinos;
        let first_of = |fronts| Moves::in_word(fronts).next().map(|bit| 64 * word + bit);
        for start in Moves::in_word(herd_starts) {
            let earlier = (1 << start) - 1;
            let before_next = before_word + (animals & earlier).count_ones() as usize;
            end_herd(front.take().or(first_of(fronts & earlier)), before_next);
            fronts &= !earlier;
        }
        front = front.or(first_of(fronts));
        before_word += animals.count_ones() as usize;
    }
    end_herd(front, before_word);

    // A gap is open if the cell before its front rhino is empty.
    gaps.retain(|gap| words[(gap.rhino - 1) / 64].empty >> ((gap.rhino - 1) % 64) & 1 == 1);
    gaps.sort_by_key(|gap| Reverse(gap.heat));
    gaps
}

/// Finds the next animal to the right of each given animal, word by word from the left.
#[derive(Default)]
struct Lookahead {
    /// Whether a search from the previous word carries on into the next.
    looking: bool,
}

impl Lookahead {
    /// The cells of the next animal after each animal in `from`. Adding a bit at the start of a run
    /// of empty cells carries that bit to the cell past the run.
    fn next_animals(&mut self, from: u64, empty: u64) -> u64 {
        let (sum, carried) = empty.overflowing_add(from << 1 | u64::from(self.looking));
        self.looking = carried || from >> 63 == 1;
        sum & !empty
    }
}

/// The cells between the fronts of the herd whose front rhino once stood at `rhino`.
#[inline]
fn cells_of(words: &[Cells], rhino: usize) -> Range<usize> {
    let start =
        previous_in(words, rhino, |cells| cells.elephants).map_or(0, |elephant| elephant + 1);
    start..next_in(words, start, |cells| cells.rhinos).unwrap_or(start)
}
