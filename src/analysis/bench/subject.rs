//! What a benchmark times, and the clock that times it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use super::suite::Block;
use crate::platform::{COUNTS_CPU_TIME, own_cpu_time};
use crate::program::Pipeline;
use crate::referee::{PanicGuard, workloads};
use crate::strategies::{Cancel, Fault, Memo, Pipelined, Turn};
use crate::tournament::Player;
use crate::{Choice, Game, Side};

/// Perft goes two plies deep, unless a position has more moves than this.
const MAX_MOVES_FOR_TWO_PLIES: usize = 1_000;

/// A player, or one of a game's own workloads.
pub struct Subject<G: Game> {
    pub name: String,
    kind: Kind<G>,
}

enum Kind<G: Game> {
    Player(Player<G>),
    Workload(Workload<G>),
}

/// Works through a block, and returns the number of items.
type Workload<G> = fn(&mut Block<G>) -> u64;

impl<G: Game> Subject<G> {
    /// A player, under this name.
    pub fn player(name: String, player: Player<G>) -> Self {
        Self { name, kind: Kind::Player(player) }
    }

    /// The game's move generation, perft and playouts, and its solver if it has one.
    pub fn workloads() -> Vec<Self> {
        let mut all: Vec<(&str, Workload<G>)> = vec![
            ("moves", |block| workloads::moves(&block.turns)),
            ("perft", |block| block.turns.chunks_mut(1).map(shallow_perft).sum()),
            ("playouts", |block| workloads::playouts(&block.turns, block.dice[0].bits())),
        ];
        if G::SOLVER.is_some() {
            all.push(("solver", |block| workloads::solver(&block.turns)));
        }
        all.into_iter()
            .map(|(name, run)| Self { name: name.into(), kind: Kind::Workload(run) })
            .collect()
    }

    /// Whether it chooses moves.
    pub fn is_player(&self) -> bool {
        matches!(self.kind, Kind::Player(_))
    }

    /// Whether it runs in a process of its own.
    pub fn is_program(&self) -> bool {
        matches!(&self.kind, Kind::Player(player) if player.info.program.is_some())
    }

    /// Whether the wall clock has to stand in for its CPU time.
    pub fn is_by_clock(&self) -> bool {
        if self.is_program() { !COUNTS_CPU_TIME } else { own_cpu_time().is_none() }
    }

    /// A fresh value of its strategy, or a fresh process.
    pub(super) fn start(&self) -> Runner<'_, G> {
        let cancel = Cancel::default();
        let engine = match &self.kind {
            Kind::Workload(run) => Engine::Workload(*run),
            Kind::Player(player) => match &player.info.program {
                None => Engine::Native(PanicGuard::new(&player.factory, &cancel)),
                Some(program) => {
                    // The copy is not slowed by anything that an examination has learnt.
                    let mut pipeline = Pipeline::new(&Arc::new(program.unused_copy()), &cancel);
                    pipeline.start();
                    Engine::Program(pipeline.into(), None)
                }
            },
        };
        Runner { subject: self, engine, work: Work::default() }
    }
}

/// Some items, and the time that they took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub items: u64,
    pub nanoseconds: f64,
}

/// A subject that is running.
pub struct Runner<'a, G: Game> {
    subject: &'a Subject<G>,
    engine: Engine<G>,
    /// What it has done since its work was last taken.
    work: Work,
}

enum Engine<G: Game> {
    Workload(Workload<G>),
    Native(PanicGuard<G>),
    /// With its process's number and CPU time, when its work was last taken.
    Program(Box<Pipeline>, Option<(u32, Duration)>),
}

impl<G: Game> Runner<'_, G> {
    /// Works through its own copy of a block. Returns a player's moves, or fails at its first fault.
    pub fn run(&mut self, block: &Block<G>) -> Result<Vec<G::Move>> {
        let mut block = block.clone();
        let mut choices = Vec::with_capacity(block.turns.len());
        let mut items = block.turns.len() as u64;
        self.work.nanoseconds += match &mut self.engine {
            Engine::Workload(run) => time_of(|| items = run(&mut block)),
            Engine::Native(strategy) => {
                time_of(|| workloads::choose(strategy, &block.turns, &mut block.dice, &mut choices))
            }
            Engine::Program(pipeline, _) => {
                wall_time_of(|| ask_program(pipeline, &mut block, &mut choices))
            }
        };
        self.work.items += items;

        let mut moves = Vec::with_capacity(choices.len());
        for (choice, (position, side)) in choices.into_iter().zip(&block.turns) {
            let name = &self.subject.name;
            let answer = match choice {
                Ok(chosen) => Fault::unless_legal(position, *side, chosen),
                Err(failure) => {
                    Err(failure.into_fault().map_err(|halt| anyhow!("{name}: {halt}"))?)
                }
            };
            moves.push(answer.map_err(|fault| {
                let fault = fault.describe(*side, &position.to_string());
                anyhow!("{name} cannot be timed, since it failed in one of the positions\n{fault}")
            })?);
        }
        Ok(moves)
    }

    /// The system's number for its process, if it has one.
    pub fn process_id(&self) -> Option<u32> {
        let Engine::Program(pipeline, _) = &self.engine else { return None };
        pipeline.process_id()
    }

    /// Takes what it has done since the previous call. A program must have gone idle, because the
    /// system brings a process's CPU time up to date only then.
    pub fn take_work(&mut self) -> Result<Work> {
        let mut work = std::mem::take(&mut self.work);
        if let Engine::Program(pipeline, before) = &mut self.engine
            && !self.subject.is_by_clock()
        {
            let reading = pipeline.process_id().zip(pipeline.cpu_time());
            let (earlier, time) = match (*before, reading) {
                (None, Some((_, time))) => (Duration::ZERO, time),
                (Some((process, earlier)), Some((same, time))) if same == process => {
                    (earlier, time)
                }
                _ => bail!(
                    "{} cannot be timed, since it had to be restarted between two moves\n\
                     `gauntlet check` shows what it does wrong",
                    self.subject.name
                ),
            };
            work.nanoseconds = time.saturating_sub(earlier).as_nanos() as f64;
            *before = reading;
        }
        Ok(work)
    }
}

/// Perft on one position, as deep as its number of moves allows.
fn shallow_perft<G: Game>(turn: &mut [(G, Side)]) -> u64 {
    let (position, side) = &turn[0];
    let is_wide = position.moves(*side).count() > MAX_MOVES_FOR_TWO_PLIES;
    workloads::perft(turn, if is_wide { 1 } else { 2 }, false)
}

/// Sends a program as many requests at once as a run would, until it has answered all or failed.
fn ask_program<G: Game>(
    pipeline: &mut Pipeline,
    block: &mut Block<G>,
    choices: &mut Vec<Choice<G::Move>>,
) {
    let mut memos = vec![Memo::default(); block.turns.len()];
    let mut turns = Vec::new();
    for (((position, side), dice), memo) in block.turns.iter().zip(&mut block.dice).zip(&mut memos)
    {
        let slot = turns.len() as u32;
        turns.push(Turn { position, side: *side, dice, last_move: None, slot, memo });
    }
    let mut done = 0;
    while done < turns.len() {
        let end = turns.len().min(done + Pipelined::<G>::window(pipeline));
        pipeline.choose_many(&mut turns[done..end], choices);
        if choices[done..].iter().any(Result::is_err) {
            return;
        }
        done = choices.len();
    }
}

/// The nanoseconds of our own CPU time that `work` takes, or else those of the wall clock.
fn time_of(work: impl FnOnce()) -> f64 {
    // Reading the CPU time takes as long as many quick moves. The first reading brings its code into
    // the cache, and the time between the next two is taken off.
    let [Some(_), Some(earlier), Some(before)] = [(); 3].map(|()| own_cpu_time()) else {
        return wall_time_of(work);
    };
    work();
    let after = own_cpu_time().unwrap_or(before);
    (after - before).as_nanos() as f64 - (before - earlier).as_nanos() as f64
}

fn wall_time_of(work: impl FnOnce()) -> f64 {
    let clock = Instant::now();
    work();
    clock.elapsed().as_nanos() as f64
}
