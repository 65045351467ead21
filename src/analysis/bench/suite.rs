//! The positions that a benchmark asks about.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;

use crate::error::refuse;
use crate::referee::{Conditions, Observer, play_game};
use crate::strategies::Random;
use crate::{Dice, Game, Side};

/// How many positions are shuffled together, so that a small block has many games' positions.
const POOL: usize = 4_096;
/// About how many positions are taken from a game of the usual length.
const TURNS_PER_GAME: u64 = 8;
/// After this many known positions in a row, the deals are taken to have no new ones.
const MAX_MISSES: usize = 200;
/// After this many games without a single move, the deals are refused.
const MAX_EMPTY_GAMES: u64 = 100_000;
/// The known positions are forgotten beyond this many, once no process has seen any of them.
const MAX_KNOWN: usize = 4 << 20;

/// An endless sample of the turns in a setting's games of `random` against itself. Every turn has the
/// same chance, and no position comes twice while there are new ones.
pub struct Suite<G> {
    conditions: Conditions<G>,
    games: u64,
    plies: u64,
    dice: Dice,
    pool: Vec<(G, Side)>,
    /// The hashes of the positions that have been handed out.
    known: HashSet<u64>,
    text: Vec<u8>,
    /// Whether a position has been handed out twice.
    pub has_repeats: bool,
}

/// Some positions, each with its side to move and its dice.
#[derive(Clone)]
pub struct Block<G> {
    pub turns: Vec<(G, Side)>,
    pub dice: Vec<Dice>,
}

impl<G: Game> Suite<G> {
    /// The suite of these deals, which their seed decides.
    pub fn new(conditions: Conditions<G>) -> Self {
        Self {
            dice: Dice::new(conditions.seed),
            conditions,
            games: 0,
            plies: 0,
            pool: Vec::new(),
            known: HashSet::new(),
            text: Vec::new(),
            has_repeats: false,
        }
    }

    /// The next `size` positions.
    pub fn block(&mut self, size: usize) -> Result<Block<G>> {
        let turns = (0..size).map(|_| self.new_turn()).collect::<Result<_>>()?;
        Ok(Block { turns, dice: (0..size).map(|_| Dice::new(self.dice.bits())).collect() })
    }

    /// Says that every process has been replaced, so that a long benchmark's memory stays bounded.
    pub fn begin_batch(&mut self) {
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
    }

    fn new_turn(&mut self) -> Result<(G, Side)> {
        for _ in 0..MAX_MISSES {
            let turn = self.any_turn()?;
            if self.has_repeats || self.is_new(&turn.0) {
                return Ok(turn);
            }
        }
        self.has_repeats = true;
        self.any_turn()
    }

    fn is_new(&mut self, position: &G) -> bool {
        self.text.clear();
        position.write_position(&mut self.text);
        let mut hasher = DefaultHasher::new();
        self.text.hash(&mut hasher);
        self.known.insert(hasher.finish())
    }

    fn any_turn(&mut self) -> Result<(G, Side)> {
        while self.pool.len() < POOL {
            if self.plies == 0 && self.games > MAX_EMPTY_GAMES {
                refuse!("nobody has a move in these deals, so there is nothing to time");
            }
            self.sample_game();
        }
        Ok(self.pool.swap_remove(self.dice.below(self.pool.len())))
    }

    fn sample_game(&mut self) {
        let (mut position, mover) = self.conditions.opening(2 * self.games);
        let [left, right, dice] = [(); 3].map(|()| Dice::new(self.dice.bits()));
        let one_in = (self.plies / (TURNS_PER_GAME * self.games).max(1)).max(1) as usize;
        // The first games only show how long a game is.
        let is_kept = self.games >= 16;
        let mut sampler = Sampler { pool: is_kept.then_some(&mut self.pool), one_in, dice };
        sampler.offer(&position, mover);
        let (left, right) = ((&mut Random, left), (&mut Random, right));
        self.plies += play_game(&mut position, mover, left, right, false, &mut sampler).plies;
        self.games += 1;
    }
}

/// Keeps some of a game's turns.
struct Sampler<'a, G> {
    pool: Option<&'a mut Vec<(G, Side)>>,
    one_in: usize,
    dice: Dice,
}

impl<G: Game> Sampler<'_, G> {
    fn offer(&mut self, position: &G, mover: Side) {
        if self.dice.below(self.one_in) == 0
            && position.has_move(mover)
            && let Some(pool) = &mut self.pool
        {
            pool.push((position.clone(), mover));
        }
    }
}

impl<G: Game> Observer<G> for Sampler<'_, G> {
    fn moved(&mut self, position: &G, side: Side, _: G::Move) {
        self.offer(position, !side);
    }
}
