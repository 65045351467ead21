//! Exchanges lines with one running process, under the time limits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::window::MAX_WINDOW_BYTES;
use super::{Launch, TimeLimits};
use crate::platform::{Buffers, Pipes, ProcessGroup, Read};
use crate::strategies::Cancel;
use crate::strategies::{Cause, Detail, Fault, REPLY_MARK};

/// How long a program has to quit at the end of its input, such as to save a file.
pub const QUIT_TIME: Duration = Duration::from_secs(3);
/// How long a program has to quit if it is not worth waiting for.
pub const MOMENT: Duration = Duration::from_millis(100);
/// A reply that grows beyond this without a line break is a fault.
const MAX_REPLY_BYTES: usize = 64 << 10;
/// A doze that would be shorter than this is skipped.
const SHORTEST_DOZE: Duration = Duration::from_micros(100);
/// The longest that a wait goes on after its run is cancelled.
const CANCEL_DELAY: Duration = Duration::from_millis(50);
/// The shortest interval between two readings of a process's CPU time.
const CPU_READING_INTERVAL: Duration = Duration::from_millis(10);
/// How many lines of standard error are shown with a fault.
const STDERR_LINES: usize = 8;
/// How often the process's dead children are reaped. A system call for every reply would be too
/// slow.
const REPLIES_PER_REAPING: usize = 64;

/// The outcome of waiting for a reply.
pub enum Received {
    /// A whole line, trimmed.
    Reply(String),
    /// No reply came within this limit.
    Timeout(Duration),
    /// The process crashed, or sent a line that does not end.
    Fault(Fault),
}

/// A child process, and the state of the conversation with it.
pub struct Process {
    /// A number that no other process of this run has. It is never 0.
    pub id: u64,
    /// Whether its replies start with a mark, so that all its other output is printing.
    marks_replies: bool,
    pipes: Pipes,
    buffers: Buffers,
    group: ProcessGroup,
    /// How many replies have been received.
    replies: usize,
    /// How many had been received when its dead children were last reaped.
    reaped_at: usize,
    /// Whether the next reply gets the extra time to start.
    is_starting: bool,
    /// Whether a wait for a reply was cancelled, so that the process may still be thinking.
    is_abandoned: bool,
    /// How many bytes at the start of `buffers.output` have already been returned as replies.
    taken: usize,
    /// Whether the input pipe's buffer has been enlarged.
    is_widened: bool,
    has_overslept: bool,
    /// The process's total CPU time at the latest reading.
    cpu_time: Duration,
    cpu_time_read_at: Instant,
    /// Lets its program count its processes. It is last, so that it is dropped after the process.
    pub alive: Arc<()>,
}

impl Process {
    /// Starts the process, without waiting for it to be ready.
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let mut group = launch.start(launch.command())?;
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        Ok(Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            marks_replies: launch.environment.has_dialect(),
            reaped_at: 0,
            pipes: Pipes::of(&mut group)?,
            buffers: Buffers::default(),
            group,
            replies: 0,
            is_starting: true,
            is_abandoned: false,
            taken: 0,
            is_widened: false,
            has_overslept: false,
            cpu_time: Duration::ZERO,
            cpu_time_read_at: Instant::now(),
            alive: Arc::default(),
        })
    }

    /// Queues whole lines. They are written while we wait for replies.
    pub fn send(&mut self, lines: &[u8]) {
        if lines.len() > MAX_WINDOW_BYTES / 8 && !self.is_widened {
            self.is_widened = true;
            self.pipes.widen(MAX_WINDOW_BYTES);
        }
        self.buffers.tail.clear();
        self.buffers.input.extend_from_slice(lines);
    }

    /// Whether the process has sent a reply, and so has used up its extra time to start.
    pub fn has_replied(&self) -> bool {
        !self.is_starting
    }

    /// Whether the process has ever replied.
    pub fn is_used(&self) -> bool {
        self.replies > 0
    }

    /// Gives the next reply the extra time to start.
    pub fn allow_start_time(&mut self) {
        self.is_starting = true;
    }

    /// Whether the latest wait found its reply ready at the end of the doze, which suggests that
    /// the doze was too long.
    pub fn has_overslept(&self) -> bool {
        self.has_overslept
    }

    /// Waits for the next reply. If none is buffered, this first sleeps for `doze`, so that several
    /// replies can be read at one wake-up. An `Err` is a system error or a cancellation, and never
    /// the program's fault.
    pub fn receive(
        &mut self,
        limits: TimeLimits,
        doze: Duration,
        cancel: &Cancel,
    ) -> io::Result<Received> {
        if let Some(reply) = self.take_reply() {
            return Ok(Received::Reply(reply));
        }

        if self.replies >= self.reaped_at + REPLIES_PER_REAPING {
            self.reaped_at = self.replies;
            self.group.reap();
        }
        let limit = if self.has_replied() { limits.per_move } else { limits.for_first_reply() };
        let started = Instant::now();
        self.has_overslept = doze >= SHORTEST_DOZE;
        if self.has_overslept {
            self.pipes.doze(&mut self.buffers, doze)?;
        }
        loop {
            // The pipe is read once more after the limit has passed, so that a delay on our side
            // cannot make a reply late.
            let time_left = limit.saturating_sub(started.elapsed());
            let state = self.pipes.pump(&mut self.buffers, time_left.min(CANCEL_DELAY))?;
            if cancel.is_set() {
                self.is_abandoned = true;
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(reply) = self.take_reply() {
                return Ok(Received::Reply(reply));
            }
            if self.buffers.output.len() > MAX_REPLY_BYTES {
                let fault = Fault::new(Cause::UnreadableReply, "sent a reply that does not end");
                return Ok(Received::Fault(fault));
            }
            if state == Read::Closed || time_left.is_zero() {
                return Ok(self.explain_silence(state, limit));
            }
            self.has_overslept = false;
        }
    }

    /// Takes the next reply as trimmed text, if it has arrived.
    fn take_reply(&mut self) -> Option<String> {
        self.take_line().map(reply_text)
    }

    /// Takes the next reply without its line break, if it has arrived.
    #[inline(always)]
    pub fn take_line(&mut self) -> Option<&[u8]> {
        if self.marks_replies && self.buffers.output.get(self.taken) != Some(&REPLY_MARK) {
            self.skip_printing();
        }
        let rest = &self.buffers.output[self.taken..];
        let Some(length) = memchr::memchr(b'\n', rest) else {
            self.drop_taken();
            return None;
        };
        let line = self.taken + usize::from(self.marks_replies)..self.taken + length;
        self.taken += length + 1;
        self.replies += 1;
        self.is_starting = false;
        Some(&self.buffers.output[line])
    }

    /// If its replies are marked, takes all output before the next for standard error.
    fn skip_printing(&mut self) {
        if self.marks_replies {
            let rest = &self.buffers.output[self.taken..];
            let printed =
                rest.split(|&byte| byte == REPLY_MARK).next().unwrap_or_default().to_vec();
            self.taken += printed.len();
            self.buffers.add_stderr(&printed);
        }
    }

    /// Discards the output that has already been returned as replies.
    fn drop_taken(&mut self) {
        self.buffers.output.drain(..self.taken);
        self.taken = 0;
    }

    /// The first line of any output that no request asked for, if some comes within `timeout`.
    pub fn surplus(&mut self, timeout: Duration) -> io::Result<Option<String>> {
        self.skip_printing();
        self.drop_taken();
        let started = Instant::now();
        while self.buffers.output.is_empty() {
            let time_left = timeout.saturating_sub(started.elapsed());
            let state = self.pipes.pump(&mut self.buffers, time_left)?;
            self.skip_printing();
            self.drop_taken();
            if state == Read::Closed || time_left.is_zero() {
                break;
            }
        }
        let text = String::from_utf8_lossy(&self.buffers.output);
        Ok(text.lines().next().map(String::from))
    }

    /// The last lines on standard error since the request.
    pub fn stderr_tail(&mut self) -> String {
        // The lines may still be in the pipe. A failure to read them only shortens the message.
        let _ = self.pipes.pump(&mut self.buffers, Duration::ZERO);
        let text = String::from_utf8_lossy(&self.buffers.tail);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
    }

    /// Whether the process has written far more to standard error than a short line for each reply.
    /// The Java bridge captures its player's output itself, and applies the same threshold.
    pub fn prints_heavily(&self) -> bool {
        self.buffers.stderr_bytes > 100_000 + 20 * self.replies
    }

    /// The CPU time that the process has used since the previous reading. Returns `None` if that
    /// reading was too recent, or if the system cannot tell.
    pub fn take_cpu_time(&mut self) -> Option<Duration> {
        if self.cpu_time_read_at.elapsed() < CPU_READING_INTERVAL {
            return None;
        }
        let before = self.cpu_time;
        self.cpu_time = self.group.cpu_time()?;
        self.cpu_time_read_at = Instant::now();
        self.cpu_time.checked_sub(before)
    }

    /// The system's number for the process. Unlike [`id`](Self::id), it may be used again.
    pub fn system_id(&self) -> u32 {
        self.group.id()
    }

    /// All the CPU time that the process and its descendants have used. It is slow to read.
    pub fn total_cpu_time(&self) -> Option<Duration> {
        self.group.total_cpu_time()
    }

    /// Ends the input, and gives the program `patience` to quit by itself. Returns false if that
    /// was not enough.
    pub fn close(mut self, patience: Duration) -> bool {
        self.pipes.close_input();
        let clock = Instant::now();
        while self.group.wait(Duration::from_millis(1)).is_none() {
            // A full pipe would keep it from quitting.
            let _ = self.pipes.pump(&mut self.buffers, Duration::ZERO);
            self.is_abandoned &= self.buffers.output.is_empty();
            self.buffers.output.clear();
            // A process that is still thinking has not begun to save anything.
            if self.is_abandoned && clock.elapsed() > MOMENT {
                return true;
            }
            if clock.elapsed() > patience {
                return false;
            }
        }
        true
    }

    /// Why a process gave no reply: it crashed, closed its output or ran out of time.
    fn explain_silence(&mut self, state: Read, limit: Duration) -> Received {
        // A process that has closed its output is probably exiting, so its status is worth a wait.
        let timeout =
            if state == Read::Closed { Duration::from_millis(500) } else { Duration::ZERO };
        let status = self.group.wait(timeout);
        let message = match status {
            Some(status) => format!("crashed or quit ({status})"),
            None if state == Read::Closed => "closed its standard output".into(),
            None => return Received::Timeout(limit),
        };
        let has_quit = status.is_some_and(|status| status.success());
        let detail = if has_quit { Detail::QuitNormally } else { Detail::None };
        Received::Fault(Fault { detail, ..Fault::new(Cause::Crash, message) })
    }

    /// What the author of a program that speaks the protocol should look at, if it stays silent.
    pub fn hint_on_silence(&self) -> Option<&'static str> {
        if !self.buffers.output.is_empty() {
            Some("its reply must end in a line break, and be flushed")
        } else if self.replies == 0 {
            Some("does it read one line at a time, and flush its output after each reply?")
        } else {
            None
        }
    }
}

/// A reply without the space around it, and without a byte order mark.
pub fn reply_text(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().to_owned()
}
