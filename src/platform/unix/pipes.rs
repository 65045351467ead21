//! A child's three pipes, none of which can block us.

use std::io::{self, ErrorKind, Read as _, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::{ProcessGroup, system};
use crate::platform::{Buffers, Read};

/// Our ends of the pipes.
pub struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    buffer: Vec<u8>,
}

impl Pipes {
    /// Takes the pipes of a child that was started with all three.
    pub fn of(group: &mut ProcessGroup) -> io::Result<Self> {
        let child = &mut group.leader;
        let (stdin, stderr) = (child.stdin.take(), child.stderr.take());
        stdin.iter().try_for_each(|stdin| ioctl_fionbio(stdin, true))?;
        let stdout = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        Ok(Self { stdin, stdout, stderr, buffer: vec![0; 64 << 10] })
    }

    /// Writes what it can, waits up to `timeout` for any pipe to be ready, and reads what is there.
    pub fn pump(&mut self, buffers: &mut Buffers, timeout: Duration) -> io::Result<Read> {
        self.transfer(buffers, timeout, PollFlags::IN)
    }

    /// Like [`pump`](Self::pump), but lets replies gather: a child pays for each time it wakes us.
    pub fn doze(&mut self, buffers: &mut Buffers, timeout: Duration) -> io::Result<()> {
        self.transfer(buffers, timeout, PollFlags::empty()).map(drop)
    }

    /// Makes room for this many bytes of input, where the system allows it.
    pub fn widen(&self, bytes: usize) {
        self.stdin.iter().for_each(|stdin| system::set_pipe_size(stdin.as_fd(), bytes));
    }

    fn transfer(
        &mut self,
        buffers: &mut Buffers,
        timeout: Duration,
        output_events: PollFlags,
    ) -> io::Result<Read> {
        self.write(&mut buffers.input)?;
        let [has_output, has_stderr] =
            self.wait(!buffers.input.is_empty(), timeout, output_events)?;
        if let Some(stderr) = self.stderr.as_mut().filter(|_| has_stderr) {
            match stderr.read(&mut self.buffer)? {
                0 => self.stderr = None,
                length => buffers.add_stderr(&self.buffer[..length]),
            }
        }
        if has_output {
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

    fn write(&mut self, input: &mut Vec<u8>) -> io::Result<()> {
        let Some(stdin) = self.stdin.as_mut().filter(|_| !input.is_empty()) else {
            return Ok(());
        };
        match stdin.write(input) {
            Ok(length) => drop(input.drain(..length)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // Its output, or the lack of it, tells what became of the child.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.stdin = None,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Returns whether standard output, and standard error, can be read.
    fn wait(
        &self,
        has_input: bool,
        timeout: Duration,
        output_events: PollFlags,
    ) -> io::Result<[bool; 2]> {
        let stdout = PollFd::new(&self.stdout, output_events);
        let stdin = self.stdin.as_ref().filter(|_| has_input);
        let others = [
            (self.stderr.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (stdin.map(AsFd::as_fd), PollFlags::OUT),
        ];
        // Standard output fills the slot of any pipe that is not to be polled.
        let [stderr, stdin] = others.map(|(pipe, flags)| {
            pipe.map_or(stdout.clone(), |pipe| PollFd::from_borrowed_fd(pipe, flags))
        });
        let mut pipes = [stdout, stderr, stdin];
        match poll(&mut pipes, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok([0, 1].map(|index| !pipes[index].revents().is_empty())),
            Err(errno) => Err(errno.into()),
        }
    }
}
