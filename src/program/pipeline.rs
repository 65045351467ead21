//! Sends a program the requests of many games at once, with the same results as if the games were
//! played one at a time.
//!
//! The difficulty is blame. A process may crash, hang or print an extra line right after a reply,
//! and that shows only at the next request, which may belong to another game. The pipeline
//! therefore remembers the request that was answered last, and replays it in a fresh process to
//! find out which game is at fault.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::process::{Process, Received, reply_text};
use super::protocol::{
    self, before_seed, read_from_slot, read_move, read_usual_reply, write_request, write_to_slot,
};
use super::window::{Round, Window};
use super::{Client, Program};
use crate::results::stats::Timer;
use crate::strategies::{Cancel, Cause, Factory, Fault, Memo, Pipelined, Turn};
use crate::text::shortened;
use crate::{Choice, Dice, Game, Side, Strategy};

/// A client that serves many games, and keeps a fault in one game from forfeiting another.
pub struct Pipeline {
    client: Client,
    window: Window,
    /// The request that the process answered last. If the process then fails, this request may be
    /// the cause.
    latest: Option<Request>,
    /// How many games it has given a number.
    games_seen: u64,
    /// The faults that await their games' next turns, by the games' numbers.
    late_faults: HashMap<u64, LateFault>,
    /// The memo of the game that is played alone, as in a replay.
    current_game: Memo,
    /// The requests of the latest round.
    lines: Vec<u8>,
    /// A running mean of the length of a request that fills a slot.
    bytes_per_slot: usize,
}

/// A request, and the number of the game that it is from.
struct Request {
    line: String,
    seed: u32,
    game: u64,
}

impl Request {
    fn of<G: Game>(turn: &Turn<G>, program: &Program) -> Self {
        let seed = next_seed(turn);
        let line = protocol::request(program, turn.position, turn.side, seed);
        Self { line, seed, game: turn.memo.game }
    }
}

/// A crash or a hang right after a reply. It comes to light only at a later request, which may be
/// from another game.
struct LateFault {
    /// The seed of the request that was answered.
    after_seed: u32,
    fault: Fault,
}

impl<G: Game> Strategy<G> for Pipeline {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let (mut memo, mut choices) = (self.current_game, Vec::new());
        let turn = Turn { position, side, dice, last_move: None, slot: 0, memo: &mut memo };
        self.choose_many(&mut [turn], &mut choices);
        self.current_game = memo;
        choices.remove(0)
    }
}

impl<G: Game> Pipelined<G> for Pipeline {
    fn window(&self) -> usize {
        // A move can be timed only if no other request is waiting with it.
        let is_timed = self.client.timer.is_some();
        if is_timed || self.client.program.is_restarted() { 1 } else { self.window.size() }
    }

    fn begin_game(&mut self) {
        self.current_game = Memo::default();
        self.client.begin_game();
    }

    /// When several requests are sent together, only the legal moves among the replies are used.
    /// Every other request is repeated alone, so that faults fall on the same games as they would
    /// one at a time.
    fn choose_many(&mut self, turns: &mut [Turn<G>], choices: &mut Vec<Choice<G::Move>>) {
        for turn in turns.iter_mut().filter(|turn| turn.memo.game == 0) {
            self.games_seen += 1;
            turn.memo.game = self.games_seen;
        }
        let (moves, keeper) =
            if turns.len() > 1 { self.ask_together(turns) } else { (Vec::new(), 0) };
        for (index, turn) in turns.iter_mut().enumerate() {
            let mut is_asked_alone = false;
            let choice = if let Some(fault) = self.take_late_fault(turn) {
                Err(fault.into())
            } else if let Some(&Some(chosen)) = moves.get(index) {
                turn.memo.keeper = keeper;
                Ok(chosen)
            } else {
                is_asked_alone = true;
                turn.memo.keeper = 0;
                self.ask_alone(turn)
            };
            choices.push(choice);
            // The request's seed came from a copy of the dice, so the real dice are advanced here.
            protocol::seed(turn.dice);

            // Restarting a process is slow, so the remaining turns are left for later. The faults
            // so far may already be enough to withdraw the player.
            if is_asked_alone && !self.client.is_running() {
                break;
            }
        }
    }
}

impl Pipeline {
    /// Makes a pipeline to `program` for each thread.
    pub fn factory<G: Game>(program: &Arc<Program>) -> Factory<G> {
        Self::timed_factory(program, None)
    }

    /// Like [`factory`](Self::factory), and reports the time of each move to any `timer`.
    pub fn timed_factory<G: Game>(program: &Arc<Program>, timer: Option<Arc<Timer>>) -> Factory<G> {
        let program = Arc::clone(program);
        Factory::Pipelined(Arc::new(move |cancel| {
            let mut pipeline = Self::new(&program, cancel);
            pipeline.client.timer.clone_from(&timer);
            Box::new(pipeline)
        }))
    }

    /// A pipeline that stops waiting once `cancel` is set. No process starts until the first request.
    pub fn new(program: &Arc<Program>, cancel: &Cancel) -> Self {
        Self {
            client: Client::until(program, cancel),
            window: Window::default(),
            latest: None,
            games_seen: 0,
            late_faults: HashMap::new(),
            current_game: Memo::default(),
            lines: Vec::new(),
            bytes_per_slot: 0,
        }
    }

    /// Lets its process begin to load. A failure to start shows at the first request.
    pub fn start(&mut self) {
        let _ = self.client.start_process();
    }

    /// The system's number for the running process.
    pub fn process_id(&self) -> Option<u32> {
        self.client.process.as_ref().map(Process::system_id)
    }

    /// The CPU time that the running process and its descendants have used.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.client.process.as_ref()?.total_cpu_time()
    }

    /// Sends one turn's request by itself. If the process fails, checks whether the previous
    /// request was the real cause.
    fn ask_alone<G: Game>(&mut self, turn: &Turn<G>) -> Choice<G::Move> {
        let request = Request::of(turn, &self.client.program);

        let has_replied = self.has_replied();
        let clock = Instant::now();
        let choice = self.client.choose(turn.position, turn.side, &mut turn.dice.clone());

        // Without seeds, replies cannot be matched to requests, so the window goes back to 1.
        if !self.client.repeats_seed() {
            self.window = Window::default();
        } else if has_replied {
            let round = Round {
                requests: 1,
                bytes: request.line.len(),
                took: clock.elapsed(),
                overslept: false,
            };
            self.window.learn(&round, self.client.program.limits.per_move);
        }

        if self.client.is_running() {
            self.latest = Some(request);
            return choice;
        }

        // The process has failed, either on this request or just after its previous reply.
        let Some(suspect) = self.latest.take() else { return choice };
        let may_be_late_fault = match choice.as_ref().err().and_then(|failure| failure.cause()) {
            // If both requests are from the same game, it is forfeited at this turn either way.
            Some(Cause::Crash | Cause::Timeout) => suspect.game != request.game,
            Some(Cause::UnreadableReply) => true,
            _ => false,
        };
        if may_be_late_fault && self.fails_after_reply(&suspect) {
            return match self.take_late_fault(turn) {
                Some(fault) => Err(fault.into()),
                None => self.ask_alone(turn),
            };
        }
        choice
    }

    /// Whether the program keeps each open game's position.
    fn uses_slots<G: Game>(&self) -> bool {
        self.client.program.is_served() && G::numbered_move(0).is_some()
    }

    /// Sends the turns' requests to a process, and returns its number.
    fn send_together<G: Game>(&mut self, turns: &[Turn<G>]) -> Option<u64> {
        let (is_function, uses_slots) = (self.client.program.is_function(), self.uses_slots::<G>());
        let process = self.client.start_process().ok()?;
        let lines = &mut self.lines;
        lines.clear();
        for turn in turns {
            if uses_slots {
                let (is_held, start) = (turn.memo.keeper == process.id, lines.len());
                write_to_slot(lines, turn, is_held, next_seed(turn));
                if !is_held {
                    self.bytes_per_slot = (15 * self.bytes_per_slot + lines.len() - start) / 16;
                }
            } else {
                write_request(lines, is_function, turn.position, turn.side, next_seed(turn));
            }
        }
        process.send(lines);
        Some(process.id)
    }

    /// Sends all the requests at once. Returns an entry for each reply, which is the move if it is
    /// legal, and then the number of the process. If a reply is late or out of order, the list ends
    /// there and the process is killed.
    fn ask_together<G: Game>(&mut self, turns: &[Turn<G>]) -> (Vec<Option<G::Move>>, u64) {
        let mut moves = Vec::with_capacity(turns.len());
        let Some(process_id) = self.send_together(turns) else { return (moves, 0) };
        let (has_replied, uses_slots) = (self.has_replied(), self.uses_slots::<G>());
        let clock = Instant::now();
        let mut fell_silent = false;
        for turn in turns {
            let seed = next_seed(turn);
            let awaited;
            let line = match self.client.process.as_mut().and_then(Process::take_line) {
                Some(line) => line,
                None => {
                    let doze = self.window.least_time_for(turns.len() - moves.len());
                    let Ok(Received::Reply(reply)) = self.client.receive(doze) else {
                        fell_silent = true;
                        break;
                    };
                    awaited = reply;
                    awaited.as_bytes()
                }
            };
            let read = if uses_slots {
                read_from_slot::<G>(line, seed)
            } else {
                read_usual_reply::<G>(line, seed)
            };
            if let Some(chosen) = read {
                moves.push(turn.position.allows(turn.side, chosen).then_some(chosen));
                continue;
            }
            let reply = reply_text(line);
            let program = &self.client.program;
            match before_seed(&reply, seed) {
                Some(text) => moves.push(read_move(text, program, turn.position, turn.side).ok()),
                // An `error` reply carries no seed. If it was really an extra line, the next
                // reply's seed will not match.
                None if protocol::error(&reply).is_some() => moves.push(None),
                None => break,
            }
        }

        if let Some(turn) = turns[..moves.len()].last() {
            self.latest = Some(Request::of(turn, &self.client.program));
        }
        if moves.len() < turns.len() {
            self.client.end_process();
            self.window = Window::default();
            let suspect = self.latest.take();
            if fell_silent && let Some(suspect) = suspect {
                // This records any late fault in the suspect's game.
                self.fails_after_reply(&suspect);
            }
        } else if has_replied {
            let overslept = self.client.process.as_ref().is_some_and(Process::has_overslept);
            let round = Round {
                requests: turns.len(),
                // The positions that a program keeps count too, since they should fit its CPU's cache.
                bytes: self.lines.len() + turns.len() * self.bytes_per_slot * 3 / 2,
                took: clock.elapsed(),
                overslept,
            };
            self.window.learn(&round, self.client.program.limits.per_move);
        }
        (moves, process_id)
    }

    /// Replays `request` in a fresh process, and returns whether the program misbehaves right after
    /// answering it.
    ///
    /// An extra line of output costs only a restart. A crash or a hang is recorded as a late fault,
    /// which forfeits the request's game at its next turn. That is where the fault would show if
    /// the game had a process to itself.
    fn fails_after_reply(&mut self, request: &Request) -> bool {
        let Some((_, fault)) = self.client.fault_after_reply(&[&request.line]) else {
            return false;
        };
        if fault.cause != Cause::SurplusOutput {
            let observed = &self.client.program.observed;
            observed.last_request.get_or_init(|| shortened(request.line.trim(), 60));
            self.late_faults.insert(request.game, LateFault { after_seed: request.seed, fault });
        }
        true
    }

    /// Takes the late fault that an earlier turn of this game caused, if there is one. A fault that
    /// followed this very turn's reply waits for the next turn.
    #[inline(always)]
    fn take_late_fault<G: Game>(&mut self, turn: &Turn<G>) -> Option<Fault> {
        if self.late_faults.is_empty()
            || self.late_faults.get(&turn.memo.game)?.after_seed == next_seed(turn)
        {
            return None;
        }
        self.late_faults.remove(&turn.memo.game).map(|late| late.fault)
    }

    /// Whether the process is past its start-up, so that timing a round measures only its moves.
    fn has_replied(&self) -> bool {
        self.client.process.as_ref().is_some_and(Process::has_replied)
    }
}

/// The seed that the turn's request will carry. The turn's dice are not advanced.
#[inline(always)]
fn next_seed<G: Game>(turn: &Turn<G>) -> u32 {
    protocol::seed(&mut turn.dice.clone())
}
