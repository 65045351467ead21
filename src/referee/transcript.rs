//! Games written down move by move, for the log and for their luck.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::game_loop::{Ending, Observer};
use super::luck_meter::{BatchLuck, LuckMeter};
use crate::results::stats::Role;
use crate::strategies::Cause;
use crate::{Game, NoMove, Side};

/// One finished game.
pub struct GameRecord<'a> {
    pub number: u64,
    pub first_mover: Side,
    pub start: &'a str,
    /// The moves, separated by spaces.
    pub moves: &'a str,
    pub winner: Side,
    pub forfeit: Option<Cause>,
}

/// A function that appends a game's row of the log to a buffer. It runs on the workers, so that
/// logging is parallel too.
pub type LogEncoder = Arc<dyn Fn(&GameRecord, &mut Vec<u8>) + Send + Sync>;

/// An [`Observer`] that is also told where pairs begin and games end.
pub trait Recorder<G: Game>: Observer<G> {
    /// A pair is about to be played from this start.
    fn pair_begins(&mut self, _start: &G) {}

    /// Receives all the moves of a game at once, from a driver that does not report them singly.
    fn moves_made(&mut self, _moves: &[G::Move]) {}

    /// A game has ended, with or without a result.
    fn game_ended(&mut self, _number: u64, _ending: &Ending) {}

    /// Both games of the pair have a result, so the pair is counted.
    fn pair_completed(&mut self) {}

    /// Whether the batch should end, to hand over what was recorded.
    fn is_full(&self) -> bool {
        false
    }
}

impl<G: Game> Recorder<G> for () {}

/// Collects a batch's rows of the log, and its luck.
pub struct Transcript<'a, G: Game> {
    encoder: Option<&'a LogEncoder>,
    luck: Option<LuckMeter<G>>,
    start: String,
    /// The moves of the current game, each followed by a space.
    moves: String,
    rows: Vec<u8>,
    /// Hashes the moves of the current pair.
    hasher: DefaultHasher,
    /// How much of `rows` belongs to completed pairs.
    counted_bytes: usize,
}

/// What a transcript has collected.
pub struct Recorded {
    /// The rows, without those of an unfinished pair.
    pub log: Vec<u8>,
    /// A hash of the last pair's moves.
    pub moves_hash: u64,
    pub luck: BatchLuck,
}

impl<'a, G: Game> Transcript<'a, G> {
    /// The batch is handed in once its rows are this long.
    const FULL_BYTES: usize = 128 << 10;

    /// Whether there is a log to write or luck to measure.
    pub fn is_needed(encoder: Option<&LogEncoder>, luck_from: Option<Role>) -> bool {
        encoder.is_some() || luck_from.is_some()
    }

    /// An empty transcript, if one [is needed](Self::is_needed).
    pub fn new(encoder: Option<&'a LogEncoder>, luck_from: Option<Role>) -> Option<Self> {
        Self::is_needed(encoder, luck_from).then(|| Self {
            encoder,
            luck: luck_from.map(LuckMeter::new),
            start: String::new(),
            moves: String::new(),
            rows: Vec::new(),
            hasher: DefaultHasher::new(),
            counted_bytes: 0,
        })
    }

    pub fn finish(mut self) -> Recorded {
        self.rows.truncate(self.counted_bytes);
        let luck = self.luck.map(LuckMeter::finish).unwrap_or_default();
        Recorded { log: self.rows, moves_hash: self.hasher.finish(), luck }
    }
}

impl<G: Game> Observer<G> for Transcript<'_, G> {
    fn moved(&mut self, _: &G, _: Side, chosen: G::Move) {
        self.moves_made(&[chosen]);
    }
}

impl<G: Game> Recorder<G> for Transcript<'_, G> {
    fn pair_begins(&mut self, start: &G) {
        if let Some(luck) = &mut self.luck {
            luck.pair_begins(start);
        }
        if self.encoder.is_some() {
            self.start = start.to_string();
            self.hasher = DefaultHasher::new();
        }
    }

    fn moves_made(&mut self, moves: &[G::Move]) {
        if let Some(luck) = &mut self.luck {
            luck.moves_made(moves);
        }
        if self.encoder.is_some() {
            for chosen in moves {
                write!(self.moves, "{chosen} ").expect("a move can be written");
            }
        }
    }

    fn game_ended(&mut self, number: u64, ending: &Ending) {
        if let Some(luck) = &mut self.luck {
            luck.game_ended(number, ending.first_mover, ending.loser());
        }
        let Some(encoder) = self.encoder else { return };
        let record = GameRecord {
            number,
            first_mover: ending.first_mover,
            start: &self.start,
            moves: self.moves.trim_end(),
            winner: !ending.loser(),
            forfeit: ending.failure.as_ref().and_then(NoMove::cause),
        };
        encoder(&record, &mut self.rows);
        self.moves.hash(&mut self.hasher);
        self.moves.clear();
    }

    fn pair_completed(&mut self) {
        if let Some(luck) = &mut self.luck {
            luck.pair_completed();
        }
        self.counted_bytes = self.rows.len();
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= Self::FULL_BYTES
    }
}
