//! Asks a program for moves, one or many at a time, and decides when a process is replaced.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::process::Process;
use super::protocol::{self, before_seed, read_move, write_request};
use super::window::Window;
use super::{Program, hints};
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault, Halt};
use crate::platform::interrupt::interrupted;
use crate::platform::is_program_at_fault;
use crate::strategy::{Factory, Pipelined, Turn};
use crate::text::shortened;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// A fresh copy of an executable is busy while another thread's child, about to `exec`, has it open.
const BUSY_TIME: Duration = Duration::from_secs(1);

/// One long-lived process of a program, started when it is first asked.
pub struct Client {
    process: Option<Process>,
    program: Arc<Program>,
    cancel: Cancel,
    window: Window,
    /// A request that it has answered with the seed.
    warm_up: Option<String>,
}

impl<G: Game> Strategy<G> for Client {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let (mut request, seed, clock) = (String::new(), protocol::seed(dice), Instant::now());
        write_request(&mut request, position, side, seed);
        let reply = self.ask(&request)?;
        let repeating_seed = before_seed(&reply, seed);
        match repeating_seed {
            Some(_) => self.window.after_round(
                1,
                request.len(),
                clock.elapsed(),
                self.program.limits.per_move,
            ),
            None => self.window = Window::default(),
        }
        self.warm_up = repeating_seed.map(|_| request);
        let chosen = read_move(repeating_seed.unwrap_or(&reply), position, side)
            .map_err(|fault| self.blame(fault))?;
        self.program.has_moved.store(true, Relaxed);
        Ok(chosen)
    }
}

impl<G: Game> Pipelined<G> for Client {
    fn window(&self) -> usize {
        self.window.size()
    }

    /// Only a legal move is taken from a round of several. Every other request is asked again
    /// alone, so that blame falls just as it would one at a time.
    fn choose_many(&mut self, turns: &mut [Turn<G>]) -> Vec<Choice<G::Move>> {
        let mut moves =
            if turns.len() > 1 { self.ask_together(turns) } else { Vec::new() }.into_iter();
        let mut choices = Vec::with_capacity(turns.len());
        for turn in turns {
            if let Some(chosen) = moves.next().flatten() {
                protocol::seed(turn.dice);
                choices.push(Ok(chosen));
                continue;
            }
            choices.push(self.choose(turn.position, turn.side, turn.dice));
            // Each such fault is slow, and the earliest games may be enough to withdraw the player.
            if !self.is_running() {
                break;
            }
        }
        choices
    }
}

impl Client {
    /// Starts nothing yet.
    pub fn new(program: &Arc<Program>) -> Self {
        Self::until(program, &Cancel::default())
    }

    fn until(program: &Arc<Program>, cancel: &Cancel) -> Self {
        Self {
            process: None,
            program: program.clone(),
            cancel: cancel.clone(),
            window: Window::default(),
            warm_up: None,
        }
    }

    /// Makes a client of `program` for each thread.
    pub fn factory<G: Game>(program: &Arc<Program>) -> Factory<G> {
        let program = Arc::clone(program);
        Factory::Pipelined(Arc::new(move |cancel| Box::new(Self::until(&program, cancel))))
    }

    /// Sends any line with its line break, and returns any reply other than `error`.
    pub fn ask(&mut self, request: &str) -> Result<String, NoMove> {
        self.send(request)?;
        let reply = self.receive(Duration::ZERO)?;
        if let Some(why) =
            reply.as_ref().ok().and_then(|reply| hints::refusal(&self.program, reply))
        {
            return Err(Halt::CannotStart(why).into());
        }
        reply
            .and_then(|reply| protocol::error(&reply).map_or(Ok(reply), Err))
            .map_err(|fault| self.blame(fault))
    }

    /// Sends all the requests, and returns the legal moves among the replies, for as long as those
    /// come in time and in order. If they do not, the process is ended, and nobody is blamed.
    fn ask_together<G: Game>(&mut self, turns: &[Turn<G>]) -> Vec<Option<G::Move>> {
        let seeds: Vec<usize> =
            turns.iter().map(|turn| protocol::seed(&mut turn.dice.clone())).collect();
        let (mut requests, mut moves, clock) = (String::new(), Vec::new(), Instant::now());
        for (turn, &seed) in turns.iter().zip(&seeds) {
            write_request(&mut requests, turn.position, turn.side, seed);
        }
        if self.send(&requests).is_err() {
            return moves;
        }
        for (turn, &seed) in turns.iter().zip(&seeds) {
            let Ok(Ok(reply)) = self.receive(self.window.least_time_for(turns.len() - moves.len()))
            else {
                break;
            };
            match before_seed(&reply, seed) {
                Some(text) => moves.push(read_move(text, turn.position, turn.side).ok()),
                // An error has no seed. If it was a stray line, the next reply shows that.
                None if protocol::error(&reply).is_some() => moves.push(None),
                None => break,
            }
        }
        if moves.len() == turns.len() {
            self.window.after_round(
                turns.len(),
                requests.len(),
                clock.elapsed(),
                self.program.limits.per_move,
            );
        } else {
            self.end_process();
        }
        moves
    }

    fn send(&mut self, lines: &str) -> Result<(), NoMove> {
        self.surplus(Duration::ZERO)?;
        // A new process uses up its start time on this, so that a request that is asked again has no
        // more time than it had before.
        if let Some(warm_up) = self.warm_up.take_if(|_| self.process.is_none()) {
            self.warm_up = self.ask(&warm_up).ok().map(|_| warm_up);
            self.surplus(Duration::ZERO)?;
        }
        match &mut self.process {
            _ if self.cancel.is_set() => return Err(NoMove::stop("the run was cancelled")),
            Some(process) => process.send(lines),
            none => none.insert(start(&self.program)?).send(lines),
        }
        Ok(())
    }

    fn receive(&mut self, doze: Duration) -> Result<Result<String, Fault>, NoMove> {
        let process = self.process.as_mut().expect("a request was sent");
        let reply =
            process.receive(self.program.limits, doze, &self.cancel).map_err(system_error)?;
        if let Some(time) = process.take_cpu_time() {
            self.program.cpu_micros.fetch_add(time.as_micros() as u64, Relaxed);
        }
        if process.prints_heavily() {
            self.program.prints_heavily.store(true, Relaxed);
        }
        Ok(reply)
    }

    fn end_process(&mut self) {
        (self.process, self.window) = (None, Window::default());
    }

    /// Looks for output that no request asked for. It would pass for the next reply, so the
    /// process is ended.
    pub fn surplus(&mut self, timeout: Duration) -> Result<Option<String>, NoMove> {
        let Some(process) = &mut self.process else { return Ok(None) };
        let surplus =
            process.surplus(timeout).map_err(system_error)?.map(|line| shortened(&line, 60));
        if let Some(line) = &surplus {
            self.program.surplus.get_or_init(|| line.clone());
            self.end_process();
        }
        Ok(surplus)
    }

    /// Whether the next request goes to a process that has already started.
    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    fn blame(&mut self, mut fault: Fault) -> NoMove {
        fault.stderr_tail = self.process.as_mut().map(Process::stderr_tail).unwrap_or_default();
        if !matches!(fault.cause, Cause::IllegalMove | Cause::Error) {
            self.end_process();
        }
        fault
            .message
            .extend(hints::missing_file(&self.program, &fault).map(|hint| format!("\n{hint}")));
        match hints::lack_of_player(&self.program, &fault) {
            _ if interrupted() => NoMove::stop("interrupted"),
            Some(why) => Halt::CannotStart(why).into(),
            None => fault.into(),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.close();
        }
    }
}

fn start(program: &Program) -> Result<Process, NoMove> {
    let launch = program.launch.as_ref().map_err(|why| Halt::CannotStart(why.clone()))?;
    let (mut started, deadline) = (Process::start(launch), Instant::now() + BUSY_TIME);
    while started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy)
        && Instant::now() < deadline
    {
        std::thread::sleep(BUSY_TIME / 100);
        started = Process::start(launch);
    }
    started.map_err(|error| match is_program_at_fault(&error) {
        true => Halt::CannotStart(format!("{}: {error}", launch.words[0].display())).into(),
        false => system_error(error),
    })
}

fn system_error(error: io::Error) -> NoMove {
    NoMove::stop(format!("cannot run a player's process: {error}"))
}
