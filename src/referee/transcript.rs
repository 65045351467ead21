//! Games written down move by move, for the log.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::game_loop::{Ending, Observer};
use crate::failure::Cause;
use crate::{Game, NoMove, Side};

/// One finished game.
pub struct GameRecord<'a> {
    pub number: u64,
    pub first_mover: Side,
    pub start: &'a str,
    /// Separated by spaces.
    pub moves: &'a str,
    pub winner: Side,
    pub forfeit: Option<Cause>,
}

/// Turns a game into the bytes of its row. It runs on the workers, so that logging scales too.
pub type LogEncoder = Arc<dyn Fn(&GameRecord, &mut Vec<u8>) + Send + Sync>;

/// An [`Observer`] that is also told where pairs begin and games end.
pub trait Recorder<G: Game>: Observer<G> {
    fn pair_begins(&mut self, _start: &G) {}

    /// Is given all the moves of a game that it could not observe.
    fn moves_made(&mut self, _moves: &[G::Move]) {}

    fn game_ended(&mut self, _number: u64, _ending: &Ending) {}

    /// Both games of the pair have a result.
    fn pair_counts(&mut self) {}

    /// Whether the batch should end, to hand over what was recorded.
    fn is_full(&self) -> bool {
        false
    }
}

impl<G: Game> Recorder<G> for () {}

/// Collects a batch's rows of the log.
pub struct Transcript<'a> {
    encoder: &'a LogEncoder,
    start: String,
    moves: String,
    rows: Vec<u8>,
    hasher: DefaultHasher,
    /// The length of the rows of whole pairs.
    counted_bytes: usize,
}

impl<'a> Transcript<'a> {
    const FULL_BYTES: usize = 128 << 10;

    /// An empty transcript.
    pub fn new(encoder: &'a LogEncoder) -> Self {
        Self {
            encoder,
            start: String::new(),
            moves: String::new(),
            rows: Vec::new(),
            hasher: DefaultHasher::new(),
            counted_bytes: 0,
        }
    }

    /// The rows, without those of an unfinished pair, and a hash of the last pair's moves.
    pub fn finish(mut self) -> (Vec<u8>, u64) {
        self.rows.truncate(self.counted_bytes);
        (self.rows, self.hasher.finish())
    }
}

impl<G: Game> Observer<G> for Transcript<'_> {
    fn moved(&mut self, _: &G, _: Side, chosen: G::Move) {
        Recorder::<G>::moves_made(self, &[chosen]);
    }
}

impl<G: Game> Recorder<G> for Transcript<'_> {
    fn pair_begins(&mut self, start: &G) {
        (self.start, self.hasher) = (start.to_string(), DefaultHasher::new());
    }

    fn moves_made(&mut self, moves: &[G::Move]) {
        moves
            .iter()
            .for_each(|chosen| write!(self.moves, "{chosen} ").expect("a move can be written"));
    }

    fn game_ended(&mut self, number: u64, ending: &Ending) {
        let forfeit = ending.failure.as_ref().and_then(NoMove::cause);
        let (start, moves, winner) = (&*self.start, self.moves.trim_end(), !ending.loser());
        let record =
            GameRecord { number, first_mover: ending.first_mover, start, moves, winner, forfeit };
        (self.encoder)(&record, &mut self.rows);
        self.moves.hash(&mut self.hasher);
        self.moves.clear();
    }

    fn pair_counts(&mut self) {
        self.counted_bytes = self.rows.len();
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= Self::FULL_BYTES
    }
}
