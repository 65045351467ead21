//! Whether an interrupt has come. Only a process that [`host`](super::host) runs ever sees one.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::pipe::PIPE_BUF;

pub(super) static ARRIVED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C, SIGTERM or a hang-up has come.
pub fn interrupted() -> bool {
    ARRIVED.load(SeqCst)
}

/// Writes to a pipe or a device, and gives up if it is still not being read after an interrupt.
pub fn write_unless_interrupted(mut stream: &File, bytes: &[u8]) -> io::Result<()> {
    const TIMEOUT: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    // A pipe that has any room takes this much without blocking.
    for chunk in bytes.chunks(PIPE_BUF) {
        let has_room = || poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&TIMEOUT));
        while retry_on_intr(has_room)? == 0 {
            if interrupted() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        stream.write_all(chunk)?;
    }
    Ok(())
}
