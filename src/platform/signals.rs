//! Interrupts: Ctrl-C, SIGTERM and the loss of the terminal.

use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::pipe::PIPE_BUF;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::setup;

/// The exit status of an interrupted command.
pub const INTERRUPTED: u8 = 130;

static ARRIVED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);
static FAREWELL: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// From now on an interrupt ends the process tidily, unless it is [`defer`]red.
pub fn watch() -> io::Result<()> {
    setup::keep_exit_statuses();
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !setup::is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    let watcher = move || {
        let mut first = None;
        for _ in signals.forever() {
            ARRIVED.store(true, SeqCst);
            // `timeout` and job schedulers signal twice at once, which is not insistence.
            let insists = first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(2);
            if insists || !DEFERRED.load(SeqCst) {
                if let Some(farewell) = FAREWELL.get() {
                    farewell();
                }
                super::exit(INTERRUPTED);
            }
        }
    };
    std::thread::Builder::new().spawn(watcher).map(drop)
}

/// Promises that the command polls [`interrupted`], and ends by itself once it has saved its work.
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

/// Whether an interrupt has come.
pub fn interrupted() -> bool {
    ARRIVED.load(SeqCst)
}

/// Writes to a pipe or a device, and gives up if it is still not being read after an interrupt.
pub fn write_unless_interrupted(mut stream: &File, bytes: &[u8]) -> io::Result<()> {
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    // A pipe that has any room takes this much without blocking.
    for chunk in bytes.chunks(PIPE_BUF) {
        let has_room = || poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&PATIENCE));
        while retry_on_intr(has_room)? == 0 {
            if interrupted() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        stream.write_all(chunk)?;
    }
    Ok(())
}

/// Sets what to say when an interrupt ends the process.
pub fn set_farewell(farewell: impl Fn() + Send + Sync + 'static) {
    FAREWELL.get_or_init(|| Box::new(farewell));
}
