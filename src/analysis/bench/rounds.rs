//! Lets the subjects take turns on small blocks of positions, so that a noisy machine hits all alike.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::subject::{Runner, Subject, Work};
use super::suite::{Block, Suite};
use crate::game::catch_unsolvable;
use crate::platform::keep_on_one_core;
use crate::{Dice, Game};

/// About how long each subject works on a block.
const BLOCK_TIME: Duration = Duration::from_millis(1);
/// The most positions in a block, which should fit in the CPU's cache.
const MAX_BLOCK: usize = 256;
/// How long a program gets to go idle after its last reply.
const SETTLING_TIME: Duration = Duration::from_micros(300);
/// The solver may take up to this share of the time. Blocks are not judged while it has had more.
const JUDGING_SHARE: f64 = 0.2;

/// The state that lasts through all the rounds of a benchmark.
pub struct Rounds<G: Game> {
    pub suite: Suite<G>,
    /// How many decisive positions were judged.
    pub decisive: u64,
    /// For each subject, how many of those it kept won.
    pub kept_won: Vec<u64>,
    block_size: usize,
    /// The subjects, in the order of the latest round.
    order: Vec<usize>,
    count: u64,
    dice: Dice,
    began: Instant,
    judging_time: Duration,
}

impl<G: Game> Rounds<G> {
    /// Rounds for this many subjects.
    pub fn new(suite: Suite<G>, subjects: usize) -> Self {
        Self {
            suite,
            decisive: 0,
            kept_won: vec![0; subjects],
            block_size: 1,
            order: (0..subjects).collect(),
            count: 0,
            dice: Dice::new(0),
            began: Instant::now(),
            judging_time: Duration::ZERO,
        }
    }

    /// Starts each subject afresh, and has it make a first move, whose time does not count.
    pub fn start<'a>(&mut self, subjects: &'a [Subject<G>]) -> Result<Vec<Runner<'a, G>>> {
        self.suite.begin_batch();
        let mut runners: Vec<_> = subjects.iter().map(Subject::start).collect();
        self.play_round(&mut runners, 1)?;
        // Cores differ in speed, by their kind and by what their neighbours do. This comes after the
        // start, so that a program still counts all the cores, and its other threads may use them.
        keep_on_one_core(&Vec::from_iter(runners.iter().filter_map(Runner::process_id)));
        take_work(&mut runners)?;
        Ok(runners)
    }

    /// Plays rounds until `time` has passed, and at least one. Returns each subject's work.
    pub fn play_for(&mut self, time: Duration, runners: &mut [Runner<G>]) -> Result<Vec<Work>> {
        let (clock, mut asked) = (Instant::now(), 0);
        loop {
            self.play_round(runners, self.block_size)?;
            asked += self.block_size;
            if clock.elapsed() >= time {
                break;
            }
        }
        let work = take_work(runners)?;

        // The wall clock would make the blocks tiny on a busy machine, where most of it is waiting.
        let total: f64 = work.iter().map(|work| work.nanoseconds).sum();
        let per_position = total / (asked * runners.len()) as f64;
        let fitting = BLOCK_TIME.as_nanos() as f64 / per_position.max(1.0);
        self.block_size = (fitting as usize).clamp(1, MAX_BLOCK.min(8 * asked));
        Ok(work)
    }

    /// Gives all the subjects one block.
    fn play_round(&mut self, runners: &mut [Runner<G>], size: usize) -> Result<()> {
        let block = self.suite.block(size)?;
        self.change_order();
        let mut moves = vec![Vec::new(); runners.len()];
        for &index in &self.order {
            moves[index] = runners[index].run(&block)?;
        }
        if !moves[0].is_empty() && self.judging_time <= self.began.elapsed().mul_f64(JUDGING_SHARE)
        {
            let clock = Instant::now();
            let judged = catch_unsolvable(|| self.judge(&block, &moves));
            self.judging_time += clock.elapsed();
            // Where the solver gives up, the times still hold, but there is no accuracy.
            if judged.is_err() {
                self.judging_time = Duration::MAX;
                self.decisive = 0;
            }
        }
        Ok(())
    }

    /// Shuffles the order, or reverses it in every other round. Whoever comes later finds the CPU
    /// trained on the block, and so each subject is early as often as it is late.
    fn change_order(&mut self) {
        if self.count.is_multiple_of(2) {
            for end in 1..self.order.len() {
                self.order.swap(end, self.dice.below(end + 1));
            }
        } else {
            self.order.reverse();
        }
        self.count += 1;
    }

    fn judge(&mut self, block: &Block<G>, moves: &[Vec<G::Move>]) {
        let Some(solver) = G::SOLVER else { return };
        for (index, (position, side)) in block.turns.iter().enumerate() {
            if solver.is_decisive(position, *side) {
                self.decisive += 1;
                for (kept_won, moves) in self.kept_won.iter_mut().zip(moves) {
                    *kept_won += u64::from(solver.move_wins(position, *side, moves[index]));
                }
            }
        }
    }
}

fn take_work<G: Game>(runners: &mut [Runner<G>]) -> Result<Vec<Work>> {
    std::thread::sleep(SETTLING_TIME);
    runners.iter_mut().map(Runner::take_work).collect()
}
