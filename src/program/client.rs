//! The protocol: requests and replies, and when a process is replaced.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Program;
use super::process::Process;
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault, Halt};
use crate::platform::interrupt::interrupted;
use crate::platform::is_program_at_fault;
use crate::strategy::Factory;
use crate::text::shortened;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// What to tell the author of a program that prints more than its moves.
pub const MOVES_ALONE: &str =
    "standard output is for moves alone; anything else goes to standard error";

/// A fresh copy of an executable is busy while another thread's child, about to `exec`, has it open.
const BUSY_TIME: Duration = Duration::from_secs(1);

/// One long-lived process of a program, started when it is first asked.
pub struct Client {
    process: Option<Process>,
    program: Arc<Program>,
    cancel: Cancel,
}

impl<G: Game> Strategy<G> for Client {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let seed = dice.below(1 << 31);
        let reply = self.ask(&format!("{} {} {position} {seed}", G::NAME, side.letter()))?;
        let Ok(chosen) = reply.parse() else {
            let legal = position.moves(side).next();
            let example =
                legal.map(|legal| format!(": a move is written like {legal}")).unwrap_or_default();
            let reply = shortened(&reply, 60);
            let message = format!("replied '{reply}', which is no move{example}\n{MOVES_ALONE}");
            return Err(self.blame(Fault::new(Cause::UnreadableReply, message)));
        };
        // The referee checks the move too, but could not say what the program printed.
        Fault::unless_legal(position, side, chosen).map_err(|fault| self.blame(fault))
    }
}

impl Client {
    /// Starts nothing yet.
    pub fn new(program: &Arc<Program>) -> Self {
        Self { process: None, program: Arc::clone(program), cancel: Cancel::default() }
    }

    /// Makes a client of `program` for each thread.
    pub fn factory<G: Game>(program: &Arc<Program>) -> Factory<G> {
        let program = Arc::clone(program);
        Factory::new(move |cancel| Self {
            process: None,
            program: program.clone(),
            cancel: cancel.clone(),
        })
    }

    /// Sends any line, and returns any reply other than `error`.
    pub fn ask(&mut self, request: &str) -> Result<String, NoMove> {
        self.surplus(Duration::ZERO)?;
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(start(&self.program)?),
        };
        let outcome =
            process.exchange(request, self.program.limits, &self.cancel).map_err(system_error)?;
        if process.prints_heavily() {
            self.program.prints_heavily.store(true, Relaxed);
        }
        match outcome {
            Ok(reply) => match error_message(&reply) {
                Some(message) => Err(self.blame(Fault::error(shortened(message, 400)))),
                None => Ok(reply),
            },
            Err(fault) => Err(self.blame(fault)),
        }
    }

    /// Looks for output that no request asked for. It would pass for the next reply, so the
    /// process is ended.
    pub fn surplus(&mut self, timeout: Duration) -> Result<Option<String>, NoMove> {
        let Some(process) = &mut self.process else { return Ok(None) };
        let surplus =
            process.surplus(timeout).map_err(system_error)?.map(|line| shortened(&line, 60));
        if let Some(line) = &surplus {
            self.program.surplus.get_or_init(|| line.clone());
            self.process = None;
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
            self.process = None;
        }
        if interrupted() { NoMove::stop("interrupted") } else { fault.into() }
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

fn error_message(reply: &str) -> Option<&str> {
    let (word, message) = reply.split_once([' ', ':', '\t']).unwrap_or((reply, "no reason given"));
    word.eq_ignore_ascii_case("error").then(|| message.trim())
}

fn system_error(error: io::Error) -> NoMove {
    NoMove::stop(format!("cannot run a player's process: {error}"))
}
