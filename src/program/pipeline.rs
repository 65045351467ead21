//! Sends a program the requests of many games at once, with the same results as if the games were
//! played one at a time.
//!
//! The difficulty is blame. A process may crash, hang or print an extra line right after a reply,
//! and that shows only at the next request, which may belong to another game. The pipeline
//! therefore remembers the request that was answered last, and replays it in a fresh process to
//! find out which game is at fault.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::process::{Process, Received};
use super::protocol::{self, before_seed, read_move, write_request};
use super::window::{Round, Window};
use super::{Client, Program};
use crate::results::stats::Timer;
use crate::strategies::{Cause, Fault};
use crate::strategies::{Factory, LateFault, LateFaultSlot, Pipelined, Turn};
use crate::text::shortened;
use crate::{Choice, Dice, Game, Side, Strategy};

/// A client that serves many games, and keeps a fault in one game from forfeiting another.
pub struct Pipeline {
    client: Client,
    window: Window,
    /// The request that the process answered last. If the process then fails, this request may be
    /// the cause.
    latest: Option<Request>,
    /// The slot for a late fault of the game that is played alone, as in a replay.
    current_game: LateFaultSlot,
}

/// A request, and the game that it is from.
struct Request {
    line: String,
    seed: usize,
    /// The game's slot for a late fault. Its address also identifies the game.
    game: LateFaultSlot,
}

impl Request {
    fn of<G: Game>(turn: &Turn<G>, program: &Program) -> Self {
        let seed = next_seed(turn);
        let mut line = String::new();
        write_request(&mut line, program, turn.position, turn.side, seed);
        Self { line, seed, game: Rc::clone(turn.late_fault) }
    }
}

impl<G: Game> Strategy<G> for Pipeline {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let late_fault = &Rc::clone(&self.current_game);
        self.choose_many(&mut [Turn { position, side, dice, late_fault }]).remove(0)
    }
}

impl<G: Game> Pipelined<G> for Pipeline {
    fn window(&self) -> usize {
        // A move can be timed only if no other request is waiting with it.
        let is_timed = self.client.timer.is_some();
        if is_timed || self.client.program.is_restarted() { 1 } else { self.window.size() }
    }

    fn begin_game(&mut self) {
        self.current_game = LateFaultSlot::default();
        self.client.begin_game();
    }

    /// When several requests are sent together, only the legal moves among the replies are used.
    /// Every other request is repeated alone, so that faults fall on the same games as they would
    /// one at a time.
    fn choose_many(&mut self, turns: &mut [Turn<G>]) -> Vec<Choice<G::Move>> {
        let moves = if turns.len() > 1 { self.ask_together(turns) } else { Vec::new() };
        let mut choices = Vec::with_capacity(turns.len());
        for (index, turn) in turns.iter_mut().enumerate() {
            let mut is_asked_alone = false;
            let choice = if let Some(fault) = take_late_fault(turn) {
                Err(fault.into())
            } else if let Some(&Some(chosen)) = moves.get(index) {
                Ok(chosen)
            } else {
                is_asked_alone = true;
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
        choices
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
            let mut client = Client::until(&program, cancel);
            client.timer.clone_from(&timer);
            Box::new(Self {
                client,
                window: Window::default(),
                latest: None,
                current_game: LateFaultSlot::default(),
            })
        }))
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
            Some(Cause::Crash | Cause::Timeout) => !Rc::ptr_eq(&suspect.game, &request.game),
            Some(Cause::UnreadableReply) => true,
            _ => false,
        };
        if may_be_late_fault && self.fails_after_reply(&suspect) {
            return match take_late_fault(turn) {
                Some(fault) => Err(fault.into()),
                None => self.ask_alone(turn),
            };
        }
        choice
    }

    /// Sends all the requests at once, and returns an entry for each reply: the move if it is
    /// legal, and otherwise `None`. If a reply is late or out of order, the list ends there and the
    /// process is killed.
    fn ask_together<G: Game>(&mut self, turns: &[Turn<G>]) -> Vec<Option<G::Move>> {
        let seeds: Vec<usize> = turns.iter().map(next_seed).collect();
        let mut requests = String::new();
        for (turn, &seed) in turns.iter().zip(&seeds) {
            write_request(&mut requests, &self.client.program, turn.position, turn.side, seed);
        }
        let mut moves = Vec::new();
        if self.client.send(&requests).is_err() {
            return moves;
        }
        let has_replied = self.has_replied();
        let clock = Instant::now();
        let mut fell_silent = false;
        for (turn, &seed) in turns.iter().zip(&seeds) {
            let doze = self.window.least_time_for(turns.len() - moves.len());
            let Ok(Received::Reply(reply)) = self.client.receive(doze) else {
                fell_silent = true;
                break;
            };
            match before_seed(&reply, seed) {
                Some(text) => {
                    moves.push(read_move(text, &self.client.program, turn.position, turn.side).ok())
                }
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
                bytes: requests.len(),
                took: clock.elapsed(),
                overslept,
            };
            self.window.learn(&round, self.client.program.limits.per_move);
        }
        moves
    }

    /// Replays `request` in a fresh process, and returns whether the program misbehaves right after
    /// answering it.
    ///
    /// An extra line of output costs only a restart. A crash or a hang is recorded as a late fault,
    /// which forfeits the request's game at its next turn. That is where the fault would show if
    /// the game had a process to itself.
    fn fails_after_reply(&self, request: &Request) -> bool {
        let Some((_, fault)) = self.client.fault_after_reply(&[&request.line]) else {
            return false;
        };
        if fault.cause != Cause::SurplusOutput {
            let observed = &self.client.program.observed;
            observed.last_request.get_or_init(|| shortened(request.line.trim(), 60));
            request.game.replace(Some(LateFault { after_seed: request.seed, fault }));
        }
        true
    }

    /// Whether the process is past its start-up, so that timing a round measures only its moves.
    fn has_replied(&self) -> bool {
        self.client.process.as_ref().is_some_and(Process::has_replied)
    }
}

/// The seed that the turn's request will carry. The turn's dice are not advanced.
fn next_seed<G>(turn: &Turn<G>) -> usize {
    protocol::seed(&mut turn.dice.clone())
}

/// Takes the late fault that an earlier turn of this game caused, if there is one. A fault that
/// followed this very turn's reply stays in the slot until the next turn.
fn take_late_fault<G>(turn: &Turn<G>) -> Option<Fault> {
    let mut slot = turn.late_fault.borrow_mut();
    slot.take_if(|late| late.after_seed != next_seed(turn)).map(|late| late.fault)
}
