//! One running process: lines in, lines out, against the limits.

use std::io;
use std::time::{Duration, Instant};

use super::window::MAX_WINDOW_BYTES;
use super::{Launch, TimeLimits};
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault};
use crate::platform::{Buffers, Pipes, ProcessGroup, Read};

const MAX_REPLY_BYTES: usize = 64 << 10;
/// A shorter wait than this is not worth a sleep.
const SHORTEST_DOZE: Duration = Duration::from_micros(100);
/// The longest that a wait goes on after its run is cancelled.
const CANCEL_DELAY: Duration = Duration::from_millis(50);
/// How often a process is asked for its CPU time, at most.
const CHARGING_PERIOD: Duration = Duration::from_millis(10);
const STDERR_LINES: usize = 8;
/// Reaping costs a system call, which is too much for every reply.
const REPLIES_PER_REAPING: usize = 64;

/// A child, and the state of the conversation with it.
pub struct Process {
    pipes: Pipes,
    buffers: Buffers,
    group: ProcessGroup,
    replies: usize,
    /// How much of the pipe's output has been taken as replies.
    taken: usize,
    is_widened: bool,
    /// The CPU time that has been charged for, and when.
    charged: (Duration, Instant),
}

impl Process {
    /// Starts it, and does not wait for it to be ready.
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let mut group = launch.start(launch.command())?;
        Ok(Self {
            pipes: Pipes::of(&mut group)?,
            buffers: Buffers::default(),
            group,
            replies: 0,
            taken: 0,
            is_widened: false,
            charged: (Duration::ZERO, Instant::now()),
        })
    }

    /// Queues whole lines, which are written as replies are awaited.
    pub fn send(&mut self, lines: &str) {
        if lines.len() > MAX_WINDOW_BYTES / 8 && !std::mem::replace(&mut self.is_widened, true) {
            self.pipes.widen(MAX_WINDOW_BYTES);
        }
        self.buffers.tail.clear();
        self.buffers.input.extend(lines.as_bytes());
    }

    /// The next reply, trimmed. If none is there yet, it first lets replies gather for `doze`. The
    /// outer error is not the program's fault.
    pub fn receive(
        &mut self,
        limits: TimeLimits,
        doze: Duration,
        cancel: &Cancel,
    ) -> io::Result<Result<String, Fault>> {
        if let Some(reply) = self.take_reply() {
            return Ok(Ok(reply));
        }
        let limit =
            limits.per_move + if self.replies > 0 { Duration::ZERO } else { limits.to_start };
        let started = Instant::now();
        if doze >= SHORTEST_DOZE {
            self.pipes.doze(&mut self.buffers, doze)?;
        }
        loop {
            // The last look comes after the limit, so a delay of our own makes no reply late.
            let time_left = limit.saturating_sub(started.elapsed());
            let state = self.pipes.pump(&mut self.buffers, time_left.min(CANCEL_DELAY))?;
            if cancel.is_set() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(reply) = self.take_reply() {
                return Ok(Ok(reply));
            }
            if self.buffers.output.len() > MAX_REPLY_BYTES {
                return Ok(Err(Fault::new(
                    Cause::UnreadableReply,
                    "sent a reply that does not end",
                )));
            }
            if state == Read::Closed || time_left.is_zero() {
                return Ok(Err(self.silence(state, limit)));
            }
        }
    }

    fn take_reply(&mut self) -> Option<String> {
        let rest = &self.buffers.output[self.taken..];
        let Some(end) = rest.iter().position(|&byte| byte == b'\n') else {
            self.drop_taken();
            return None;
        };
        let reply =
            String::from_utf8_lossy(&rest[..end]).trim_start_matches('\u{feff}').trim().to_owned();
        (self.taken, self.replies) = (self.taken + end + 1, self.replies + 1);
        if self.replies.is_multiple_of(REPLIES_PER_REAPING) {
            self.group.reap();
        }
        Some(reply)
    }

    fn drop_taken(&mut self) {
        self.buffers.output.drain(..std::mem::take(&mut self.taken));
    }

    /// Output that no request asked for, if any comes within `timeout`.
    pub fn surplus(&mut self, timeout: Duration) -> io::Result<Option<String>> {
        self.drop_taken();
        let started = Instant::now();
        while self.buffers.output.is_empty() {
            let time_left = timeout.saturating_sub(started.elapsed());
            if self.pipes.pump(&mut self.buffers, time_left)? == Read::Closed || time_left.is_zero()
            {
                break;
            }
        }
        let text = String::from_utf8_lossy(&self.buffers.output);
        Ok((!text.is_empty()).then(|| text.lines().next().unwrap_or_default().into()))
    }

    /// The last lines on standard error since the request.
    pub fn stderr_tail(&mut self) -> String {
        // They may still be in the pipe. If that fails, there is only less to show.
        let _ = self.pipes.pump(&mut self.buffers, Duration::ZERO);
        let text = String::from_utf8_lossy(&self.buffers.tail);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
    }

    /// Whether it has printed far more than a short line for each reply. The Java bridge, which
    /// keeps its player's output from us, uses the same threshold.
    pub fn prints_heavily(&self) -> bool {
        self.buffers.stderr_bytes > 100_000 + 20 * self.replies
    }

    /// The CPU time that it has used since that was last taken, unless that was a moment ago.
    pub fn take_cpu_time(&mut self) -> Option<Duration> {
        let (before, _) =
            Some(self.charged).filter(|(_, when)| when.elapsed() >= CHARGING_PERIOD)?;
        self.charged = (self.group.cpu_time()?, Instant::now());
        self.charged.0.checked_sub(before)
    }

    /// Ends the input, and gives the program a moment to quit by itself.
    pub fn close(mut self) {
        self.pipes.close_input();
        self.group.wait(Duration::from_millis(100));
    }

    fn silence(&mut self, state: Read, limit: Duration) -> Fault {
        let timeout =
            if state == Read::Closed { Duration::from_millis(500) } else { Duration::ZERO };
        if let Some(status) = self.group.wait(timeout) {
            return Fault::new(Cause::Crash, format!("crashed or quit ({status})"));
        }
        if state == Read::Closed {
            return Fault::new(Cause::Crash, "closed its standard output");
        }
        let hint = match (self.buffers.output.is_empty(), self.replies > 0) {
            (false, _) => "\nits reply must end in a line break, and be flushed",
            (true, false) => {
                "\ndoes it read one line at a time, and flush its output after each reply?"
            }
            (true, true) => "",
        };
        Fault::new(Cause::Timeout, format!("gave no reply within {limit:?}{hint}"))
    }
}
