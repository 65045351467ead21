//! Asks a program for one move at a time, and decides when a process is replaced.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::prepared::lock;
use super::process::{MOMENT, Process, QUIT_TIME, Received};
use super::protocol::{self, before_seed, read_move};
use super::{Lateness, Program, hints};
use crate::platform::interrupt::interrupted;
use crate::platform::is_program_at_fault;
use crate::results::stats::Timer;
use crate::strategies::Cancel;
use crate::strategies::{Cause, Fault, Halt};
use crate::text::shortened;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// How long to wait for an extra line that a program may print right after its reply.
pub const LINGER: Duration = Duration::from_millis(25);
/// How long to retry a start that fails with "text file busy". An executable that we have just
/// copied stays open for writing in any child that another thread forked meanwhile, until that
/// child calls `exec`.
const BUSY_TIME: Duration = Duration::from_secs(1);

/// Asks one long-lived process of a program for moves. The process starts at the first request, and
/// is replaced after a fault that leaves it unusable.
pub struct Client {
    pub(super) process: Option<Process>,
    pub(super) program: Arc<Program>,
    /// Told the time of each move, if that is measured.
    pub(super) timer: Option<Arc<Timer>>,
    cancel: Cancel,
    /// Whether its requests are no part of any game that counts.
    is_trial: bool,
    /// Whether the process has played since it started, and a new game is to find it fresh.
    needs_restart: bool,
    /// The latest request for a move, if the current process repeated the seed in its reply.
    echoed: Option<String>,
    /// A request that is safe to send to a new process: an earlier process answered it with its
    /// seed, and then went on to answer another.
    warm_up: Option<String>,
}

impl<G: Game> Strategy<G> for Client {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let seed = protocol::seed(dice);
        let request = protocol::request(&self.program, position, side, seed);
        if std::mem::take(&mut self.needs_restart) {
            self.restart_function();
        }
        let (was_running, clock) = (self.is_running(), Instant::now());
        let reply = self.ask(&request);
        match &self.timer {
            Some(timer) if was_running => timer.add_move(clock.elapsed()),
            Some(timer) => timer.add_start(clock.elapsed()),
            None => {}
        }
        let reply = reply?;
        self.keep_printing();

        let without_seed = before_seed(&reply, seed);
        // A warm-up would be remembered by a function that needs a fresh start.
        if without_seed.is_none() || self.program.is_restarted() {
            self.echoed = None;
            self.warm_up = None;
        } else if let Some(previous) = self.echoed.replace(request) {
            self.warm_up = Some(previous);
        }

        let chosen = read_move(without_seed.unwrap_or(&reply), &self.program, position, side)
            .map_err(|fault| self.handle_fault(fault))?;
        self.program.observed.has_moved.store(true, Relaxed);
        Ok(chosen)
    }
}

impl Client {
    /// Creates a client. No process starts until the first request.
    pub fn new(program: &Arc<Program>) -> Self {
        Self::until(program, &Cancel::default())
    }

    /// A client that stops waiting once `cancel` is set.
    pub fn until(program: &Arc<Program>, cancel: &Cancel) -> Self {
        Self {
            process: None,
            program: program.clone(),
            timer: None,
            cancel: cancel.clone(),
            is_trial: false,
            needs_restart: false,
            echoed: None,
            warm_up: None,
        }
    }

    /// Creates another client of the same program, which will start its own process.
    pub(super) fn sibling(&self) -> Self {
        Self::for_trial(&self.program, &self.cancel)
    }

    /// A client for requests that are no part of any game. Its process starts to load at once. It
    /// does not wait for a late reply, and is killed without a chance to save what it has seen.
    pub fn for_trial(program: &Arc<Program>, cancel: &Cancel) -> Self {
        let mut client = Self::until(program, cancel);
        client.is_trial = true;
        // A failure to start shows at the first request.
        client.process = start(program).ok();
        client
    }

    /// The program that it asks.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The line that asks for a move with these dice.
    pub fn request<G: Game>(&self, position: &G, side: Side, dice: &Dice) -> String {
        protocol::request(&self.program, position, side, protocol::seed(&mut dice.clone()))
    }

    /// Says that the next request is from a new game.
    pub fn begin_game(&mut self) {
        let has_played = self.process.as_ref().is_some_and(Process::is_used);
        self.needs_restart = self.program.is_restarted() && has_played;
    }

    /// Has our host load a function anew. If that fails, the next request starts a new process.
    fn restart_function(&mut self) {
        let Some(process) = &mut self.process else { return };
        process.allow_start_time();
        process.send(b"restart\n");
        let is_ready = matches!(self.receive(Duration::ZERO), Ok(Received::Reply(_)));
        match &mut self.process {
            // A function may load its data at its first move, as it could in a new process.
            Some(process) if is_ready => process.allow_start_time(),
            _ => self.end_process(),
        }
    }

    /// Leaves the process to the next client of `program` that needs one. That must be the same
    /// program, or a copy of it.
    pub fn leave_process_to(&mut self, program: &Program) {
        if let Some(mut process) = self.process.take() {
            process.alive = Arc::clone(&program.observed.alive);
            lock(&program.observed.spares).push(process);
        }
    }

    /// Sends one request, which must end in a line break, and returns the reply. A reply of `error`
    /// is returned as a fault.
    pub fn ask(&mut self, request: &str) -> Result<String, NoMove> {
        self.start_process()?.send(request.as_bytes());
        let reply = match self.receive(Duration::ZERO)? {
            Received::Reply(reply) => reply,
            Received::Timeout(limit) => {
                let fault = self.timeout_fault(request, limit)?;
                return Err(self.handle_fault(fault));
            }
            Received::Fault(fault) => return Err(self.handle_fault(fault)),
        };
        if let Some(why) = hints::refusal(&self.program, &reply) {
            return Err(Halt::CannotStart(why).into());
        }
        match protocol::error(&reply) {
            Some(fault) => Err(self.handle_fault(fault)),
            None => Ok(reply),
        }
    }

    /// The fault of a reply that did not come within `limit`, with advice on its cause.
    fn timeout_fault(&mut self, request: &str, limit: Duration) -> Result<Fault, NoMove> {
        let program = &self.program;
        let process = self.process.as_mut().expect("a request was sent");
        let mut advice = None;
        // Once a reply has never come, waiting for the next one would only waste time.
        if !self.is_trial && program.lateness() != Some(Lateness::Endless) {
            let lateness = Lateness::observe(process, request, program.limits, &self.cancel);
            let lateness = lateness.map_err(system_error)?;
            *lock(&program.observed.lateness) = Some(lateness);
            advice = lateness.advice();
        }

        let (mut message, hint) = if program.speaks_protocol() {
            (format!("gave no reply within {limit:?}"), process.hint_on_silence())
        } else {
            (format!("did not return within {limit:?}"), Some("is there a loop that never ends?"))
        };
        if let Some(advice) = advice.as_deref().or(hint) {
            message = format!("{message}\n{advice}");
        }
        Ok(Fault::new(Cause::Timeout, message))
    }

    /// Whether the running process has repeated the seed in its latest move.
    pub(super) fn repeats_seed(&self) -> bool {
        self.echoed.is_some()
    }

    /// The process that gets the next request, which is started if there is none.
    pub(super) fn start_process(&mut self) -> Result<&mut Process, NoMove> {
        // What a new process prints before its first request is taken for the reply to that.
        if self.process.as_ref().is_some_and(Process::is_used) {
            self.surplus(Duration::ZERO)?;
        }

        // A process gets extra time for its first reply. The warm-up request uses that up, so that
        // a request which is repeated after a restart gets no more time than it had before.
        if self.process.is_none()
            && let Some(warm_up) = self.warm_up.take()
        {
            let was_answered = self.ask(&warm_up).is_ok();
            self.warm_up = if was_answered { Some(warm_up) } else { None };
            self.surplus(Duration::ZERO)?;
        }

        if self.cancel.is_set() {
            return Err(NoMove::stop("the run was cancelled"));
        }
        if self.process.is_none() {
            self.process = lock(&self.program.observed.spares).pop();
        }
        match &mut self.process {
            Some(process) => Ok(process),
            none => Ok(none.insert(start(&self.program)?)),
        }
    }

    /// Waits for the next reply, as [`Process::receive`] does, and records the process's CPU time
    /// and heavy printing in the program.
    pub(super) fn receive(&mut self, doze: Duration) -> Result<Received, NoMove> {
        let process = self.process.as_mut().expect("a request was sent");
        let reply =
            process.receive(self.program.limits, doze, &self.cancel).map_err(system_error)?;
        if let Some(time) = process.take_cpu_time() {
            self.program.observed.cpu_micros.fetch_add(time.as_micros() as u64, Relaxed);
        }
        if process.prints_heavily() {
            self.program.observed.prints_heavily.store(true, Relaxed);
        }
        Ok(reply)
    }

    /// Saves what the process has printed since the request, if that is to be shown.
    fn keep_printing(&mut self) {
        if self.program.launch.as_ref().is_ok_and(|launch| launch.environment.shows_printing())
            && let Some(process) = &mut self.process
        {
            *lock(&self.program.observed.printed) = process.stderr_tail();
        }
    }

    /// Kills the process. The next request starts another.
    pub(super) fn end_process(&mut self) {
        self.process = None;
        self.echoed = None;
    }

    /// Waits up to `timeout` for output that no request asked for, and returns its first line. Such
    /// output would be mistaken for the next reply, so the process is then killed.
    pub fn surplus(&mut self, timeout: Duration) -> Result<Option<String>, NoMove> {
        let Some(process) = &mut self.process else { return Ok(None) };
        let surplus =
            process.surplus(timeout).map_err(system_error)?.map(|line| shortened(&line, 60));
        if let Some(line) = &surplus {
            self.program.observed.surplus.get_or_init(|| line.clone());
            self.end_process();
        }
        Ok(surplus)
    }

    /// Whether the next request goes to a process that has already started.
    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Adds standard error and any hint to a fault, and kills the process unless it can go on.
    /// Returns the forfeit, or a halt if the failure should not be scored.
    fn handle_fault(&mut self, mut fault: Fault) -> NoMove {
        fault.stderr_tail = self.process.as_mut().map(Process::stderr_tail).unwrap_or_default();
        // After an illegal move or an `error`, requests and replies are still in step.
        if !matches!(fault.cause, Cause::IllegalMove | Cause::Error) {
            self.end_process();
        }
        let uncommitted_file = hints::uncommitted_file(&self.program, &fault);
        hints::add_to(&mut fault, &self.program);

        if interrupted() {
            return NoMove::stop("interrupted");
        }
        match uncommitted_file.or_else(|| hints::lack_of_player(&self.program, &fault)) {
            Some(why) => Halt::CannotStart(why).into(),
            None => fault.into(),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let Some(process) = self.process.take().filter(|_| !self.is_trial) else { return };
        let was_killed = &self.program.observed.was_killed;
        // A submission's files are thrown away, and a program that never quits is waited for once.
        if self.program.is_submission() || was_killed.load(Relaxed) {
            process.close(MOMENT);
        } else if !process.close(QUIT_TIME) {
            was_killed.store(true, Relaxed);
        }
    }
}

/// Starts a process of `program`, retrying for [`BUSY_TIME`] while its executable is busy.
fn start(program: &Program) -> Result<Process, NoMove> {
    let launch = program.launch.as_ref().map_err(|why| Halt::CannotStart(why.clone()))?;
    let mut started = Process::start(launch);
    let deadline = Instant::now() + BUSY_TIME;
    while started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy)
        && Instant::now() < deadline
    {
        std::thread::sleep(BUSY_TIME / 100);
        started = Process::start(launch);
    }

    if let Ok(process) = &mut started {
        process.alive = Arc::clone(&program.observed.alive);
    }
    started.map_err(|error| {
        if is_program_at_fault(&error) {
            Halt::CannotStart(format!("{}: {error}", launch.words[0].display())).into()
        } else {
            system_error(error)
        }
    })
}

/// Stops the run for an error that is not the player's fault.
fn system_error(error: io::Error) -> NoMove {
    NoMove::stop(format!("cannot run a player's process: {error}"))
}
