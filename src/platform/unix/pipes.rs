//! Talks to a child through its standard input, output and error, without ever blocking on one
//! pipe.

use std::io::{self, ErrorKind, Read as _, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::{ProcessGroup, system};
use crate::platform::{Buffers, Read};

/// Which of the child's pipes can be read without blocking.
struct Readable {
    stdout: bool,
    stderr: bool,
}

/// Our ends of a child's pipes. Standard input and error become `None` once they are closed.
pub struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    buffer: Vec<u8>,
}

impl Pipes {
    /// Takes the pipes of a child whose standard input, output and error were all piped.
    pub fn of(group: &mut ProcessGroup) -> io::Result<Self> {
        let child = &mut group.leader;
        let stdin = child.stdin.take();
        let stderr = child.stderr.take();
        if let Some(stdin) = &stdin {
            // This makes writes non-blocking.
            ioctl_fionbio(stdin, true)?;
        }
        let stdout = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        Ok(Self { stdin, stdout, stderr, buffer: vec![0; 64 << 10] })
    }

    /// Writes what it can, waits up to `timeout` for any pipe to be ready, and reads what is there.
    pub fn pump(&mut self, buffers: &mut Buffers, timeout: Duration) -> io::Result<Read> {
        self.transfer(buffers, timeout, PollFlags::IN)
    }

    /// Like [`pump`](Self::pump), but does not wake up for standard output, so that replies
    /// accumulate. Waking us for each reply would slow the child down.
    pub fn doze(&mut self, buffers: &mut Buffers, timeout: Duration) -> io::Result<()> {
        self.transfer(buffers, timeout, PollFlags::empty())?;
        Ok(())
    }

    /// Enlarges the input pipe's buffer to this many bytes, where the system allows it.
    pub fn widen(&self, bytes: usize) {
        if let Some(stdin) = &self.stdin {
            system::set_pipe_size(stdin.as_fd(), bytes);
        }
    }

    /// Writes, waits and reads once. `output_events` are the events on standard output that end the
    /// wait.
    fn transfer(
        &mut self,
        buffers: &mut Buffers,
        timeout: Duration,
        output_events: PollFlags,
    ) -> io::Result<Read> {
        self.write(&mut buffers.input)?;
        let readable = self.wait(!buffers.input.is_empty(), timeout, output_events)?;
        if readable.stderr
            && let Some(stderr) = &mut self.stderr
        {
            match stderr.read(&mut self.buffer)? {
                0 => self.stderr = None,
                length => buffers.add_stderr(&self.buffer[..length]),
            }
        }
        if readable.stdout {
            match self.stdout.read(&mut self.buffer)? {
                0 => return Ok(Read::Closed),
                length => buffers.output.extend(&self.buffer[..length]),
            }
        }
        Ok(Read::Open)
    }

    /// Tells the child that no more input is coming.
    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Writes as much of `input` as the pipe takes without blocking, and removes that much from it.
    fn write(&mut self, input: &mut Vec<u8>) -> io::Result<()> {
        let Some(stdin) = &mut self.stdin else { return Ok(()) };
        if input.is_empty() {
            return Ok(());
        }
        match stdin.write(input) {
            Ok(length) => {
                input.drain(..length);
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // This is not reported here. Reading the child's output will show what became of it.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.stdin = None,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Waits up to `timeout` for any pipe to be ready, and returns which ones can be read.
    fn wait(
        &self,
        has_input: bool,
        timeout: Duration,
        output_events: PollFlags,
    ) -> io::Result<Readable> {
        // Each pipe is listed once, since macOS reports a repeated descriptor in its last slot only.
        let mut pipes = vec![PollFd::new(&self.stdout, output_events)];
        if let Some(stderr) = &self.stderr {
            pipes.push(PollFd::new(stderr, PollFlags::IN));
        }
        if has_input && let Some(stdin) = &self.stdin {
            pipes.push(PollFd::new(stdin, PollFlags::OUT));
        }
        match poll(&mut pipes, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {
                let is_ready = |index: usize| !pipes[index].revents().is_empty();
                Ok(Readable { stdout: is_ready(0), stderr: self.stderr.is_some() && is_ready(1) })
            }
            Err(errno) => Err(errno.into()),
        }
    }
}
