//! How long a player takes for its moves.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Times are counted in buckets that keep this many leading bits, and so are within 1% of the truth.
const KEPT_BITS: u32 = 7;

/// What it costs to read the clock, which is taken off each time.
static CLOCK_COST: LazyLock<Duration> =
    LazyLock::new(|| (0..1_000).map(|_| Instant::now().elapsed()).min().unwrap_or_default());

/// A player's time for a move, over all of its games in one setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// How many moves were timed. The first move of each process counts as start-up instead.
    pub moves: u64,
    /// The mean time.
    pub mean: Duration,
    /// The median, to within 1%.
    pub median: Duration,
    /// The 95th percentile, to within 1%.
    pub percentile_95: Duration,
    /// The longest time.
    pub longest: Duration,
    /// The mean time to start a program and get its first move, or to make a strategy in Rust.
    pub start_up: Duration,
}

/// Collects one player's times from any number of threads.
#[derive(Default)]
pub struct Timer(Mutex<Times>);

#[derive(Default)]
struct Times {
    /// The number of moves, by the middle of their bucket in nanoseconds.
    histogram: BTreeMap<u64, u64>,
    total: Duration,
    longest: Duration,
    starts: u32,
    start_total: Duration,
}

impl Timer {
    /// Counts a move.
    pub fn add_move(&self, time: Duration) {
        let time = time.saturating_sub(*CLOCK_COST);
        let nanos = time.as_nanos() as u64;
        let width = 1 << (u64::BITS - nanos.leading_zeros()).saturating_sub(KEPT_BITS);
        let mut times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *times.histogram.entry(nanos / width * width + width / 2).or_default() += 1;
        times.total += time;
        times.longest = times.longest.max(time);
    }

    /// Counts a start.
    pub fn add_start(&self, time: Duration) {
        let mut times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        times.starts += 1;
        times.start_total += time;
    }

    /// The figures so far, unless no move has been timed.
    pub fn timing(&self) -> Option<Timing> {
        let times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let moves: u64 = times.histogram.values().sum();
        let percentile = |percent: u64| {
            let mut seen = 0;
            let (&nanos, _) = times.histogram.iter().find(|&(_, count)| {
                seen += count;
                100 * seen >= percent * moves
            })?;
            Some(Duration::from_nanos(nanos).min(times.longest))
        };
        Some(Timing {
            moves,
            median: percentile(50)?,
            percentile_95: percentile(95)?,
            mean: times.total.div_f64(moves as f64),
            longest: times.longest,
            start_up: times.start_total / times.starts.max(1),
        })
    }
}

#[test]
fn the_figures_are_those_of_the_times_to_within_one_percent() {
    let timer = Timer::default();
    timer.add_start(Duration::from_secs(3));
    assert_eq!(timer.timing(), None);
    (1..=1_000).for_each(|millis| timer.add_move(Duration::from_millis(millis)));
    let Timing { moves, mean, median, percentile_95, longest, start_up } = timer.timing().unwrap();
    assert_eq!((moves, start_up.as_secs()), (1_000, 3));
    for (time, seconds) in [(mean, 0.5005), (median, 0.5), (percentile_95, 0.95), (longest, 1.0)] {
        assert!((time.as_secs_f64() / seconds - 1.0).abs() < 0.01, "{time:?} is not {seconds} s");
    }
}
