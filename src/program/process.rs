//! One running process: a line in, a line out, against the limits.

use std::io;
use std::time::{Duration, Instant};

use super::{Launch, TimeLimits};
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault};
use crate::platform::{Pipes, ProcessGroup, Read};

const MAX_REPLY_BYTES: usize = 64 << 10;
/// A quick reply is awaited without sleeping: waking an idle core can take longer than the move.
const SPIN: Duration = Duration::from_micros(100);
/// The longest that a wait goes on after its run is cancelled.
const CANCEL_DELAY: Duration = Duration::from_millis(50);
const STDERR_LINES: usize = 8;
/// Reaping costs a system call, which is too much for every reply.
const REPLIES_PER_REAPING: usize = 64;

/// A child, and the state of the conversation with it.
pub struct Process {
    pipes: Pipes,
    group: ProcessGroup,
    replies: usize,
    is_quick: bool,
}

impl Process {
    /// Starts it, and does not wait for it to be ready.
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let mut group = launch.start(launch.command())?;
        Ok(Self { pipes: Pipes::of(&mut group)?, group, replies: 0, is_quick: false })
    }

    /// Sends a line, and returns the reply, trimmed. The outer error is not the program's fault.
    pub fn exchange(
        &mut self,
        request: &str,
        limits: TimeLimits,
        cancel: &Cancel,
    ) -> io::Result<Result<String, Fault>> {
        let limit =
            limits.per_move + if self.replies > 0 { Duration::ZERO } else { limits.to_start };
        self.pipes.tail.clear();
        self.pipes.input.extend(request.bytes().chain(*b"\n"));
        let started = Instant::now();
        loop {
            // The last look comes after the limit, so a delay of our own makes no reply late.
            let time_left = limit.saturating_sub(started.elapsed());
            let is_early = self.is_quick && started.elapsed() < SPIN;
            if is_early {
                std::thread::yield_now();
            }
            let state = self.pipes.pump(if is_early {
                Duration::ZERO
            } else {
                time_left.min(CANCEL_DELAY)
            })?;
            if cancel.is_set() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(end) = self.pipes.output.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.pipes.output[..end]);
                let reply = line.trim_start_matches('\u{feff}').trim().to_owned();
                self.pipes.output.drain(..=end);
                self.replies += 1;
                self.is_quick = started.elapsed() < SPIN;
                if self.replies.is_multiple_of(REPLIES_PER_REAPING) {
                    self.group.reap();
                }
                return Ok(Ok(reply));
            }
            if self.pipes.output.len() > MAX_REPLY_BYTES {
                let message = "sent a reply that does not end";
                return Ok(Err(Fault::new(Cause::UnreadableReply, message)));
            }
            if state == Read::Closed || time_left.is_zero() {
                return Ok(Err(self.silence(state, limit)));
            }
        }
    }

    /// Output that no request asked for, if any comes within `timeout`.
    pub fn surplus(&mut self, timeout: Duration) -> io::Result<Option<String>> {
        let started = Instant::now();
        while self.pipes.output.is_empty() {
            let time_left = timeout.saturating_sub(started.elapsed());
            if self.pipes.pump(time_left)? == Read::Closed || time_left.is_zero() {
                break;
            }
        }
        let text = String::from_utf8_lossy(&self.pipes.output);
        Ok((!text.is_empty()).then(|| text.lines().next().unwrap_or_default().into()))
    }

    /// The last lines on standard error since the request.
    pub fn stderr_tail(&mut self) -> String {
        // They may still be in the pipe. If that fails, there is only less to show.
        let _ = self.pipes.pump(Duration::ZERO);
        let text = String::from_utf8_lossy(&self.pipes.tail);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
    }

    /// Whether it has printed far more than a short line for each reply. The Java bridge, which
    /// keeps its player's output from us, uses the same threshold.
    pub fn prints_heavily(&self) -> bool {
        self.pipes.stderr_bytes > 100_000 + 20 * self.replies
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
        let hint = match (self.pipes.output.is_empty(), self.replies > 0) {
            (false, _) => "\nits reply must end in a line break, and be flushed",
            (true, false) => {
                "\ndoes it read one line at a time, and flush its output after each reply?"
            }
            (true, true) => "",
        };
        Fault::new(Cause::Timeout, format!("gave no reply within {limit:?}{hint}"))
    }
}
