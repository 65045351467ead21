//! Finds the hottest gap quickly enough for every move of a gauntlet.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::cells::Cells;
use super::moves::Moves;
use super::scan::{next_in, previous_in};
use crate::cpu::Cpu;

/// What is known of one board's gaps. It stays true as the game goes on, because a gap only ever
/// shrinks and its heat never changes.
#[derive(Default)]
pub struct GapCache {
    by_heat: OnceLock<Vec<Gap>>,
    /// How many of the hottest are known to be closed.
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

impl GapCache {
    /// How many gaps it knows to be closed, or `None` if it knows nothing yet.
    #[inline(always)]
    pub fn progress(&mut self) -> Option<usize> {
        self.by_heat.get_mut().map(|_| *self.closed.get_mut())
    }

    /// Forgets what it has learnt since it had this [`progress`](Self::progress).
    #[inline(always)]
    pub fn rewind(&mut self, progress: Option<usize>) {
        if self.by_heat.get().is_some() {
            match progress {
                Some(closed) => *self.closed.get_mut() = closed,
                None => *self = Self::default(),
            }
        }
    }

    /// The cells of the hottest open gap. Among equals it is the shortest, which leaves a careless
    /// opponent the fewest lucky moves, and then the leftmost.
    #[inline]
    pub fn hottest(&self, words: &[Cells]) -> Option<Range<usize>> {
        let gaps = self.by_heat.get_or_init(|| {
            Cpu::detect().dispatch(
                #[inline(always)]
                |_| open_gaps(words),
            )
        });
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
}

/// The open gaps, hottest first.
#[inline(always)]
fn open_gaps(words: &[Cells]) -> Vec<Gap> {
    let mut gaps = Vec::with_capacity(8 * words.len());
    let (mut after_elephants, mut after_rhinos) = (Lookahead::default(), Lookahead::default());
    // Animals are counted from the left, so a herd's heat is the difference of two counts.
    let (mut before_word, mut before_herd, mut front) = (0, 0, None);
    let mut end_herd = |front: Option<usize>, before_next: usize| {
        gaps.extend(front.map(|rhino| Gap { rhino, heat: before_next - before_herd }));
        before_herd = before_next;
    };
    for (word, cells) in words.iter().enumerate() {
        let animals = cells.elephants | cells.rhinos;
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
    gaps.retain(|gap| words[(gap.rhino - 1) / 64].empty >> ((gap.rhino - 1) % 64) & 1 == 1);
    gaps.sort_by_key(|gap| Reverse(gap.heat));
    gaps
}

/// Finds the next animal to the right of each of some animals, across words.
#[derive(Default)]
struct Lookahead {
    looking: bool,
}

impl Lookahead {
    /// Adding a bit at the start of a run of empty cells carries it to the cell past the run.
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
