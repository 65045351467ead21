//! What only the owner of the process may do: handle its signals, and end all of its children.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{children, interrupt, scratch, setup, system};

/// The exit status of an interrupted command.
pub const INTERRUPTED: u8 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static EXIT_MESSAGE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// From now on orphaned descendants become our children, and an interrupt ends the process tidily.
pub fn take_over() -> io::Result<()> {
    system::adopt_orphans();
    setup::keep_exit_statuses();
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !setup::is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    let handler = move || {
        let mut first = None;
        for _ in signals.forever() {
            interrupt::ARRIVED.store(true, SeqCst);
            // `timeout` and job schedulers send two signals at once, so only a later one forces.
            let is_forced =
                first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(2);
            if is_forced || !DEFERRED.load(SeqCst) {
                if let Some(print) = EXIT_MESSAGE.get() {
                    print();
                }
                clean_up();
                std::process::exit(INTERRUPTED.into());
            }
        }
    };
    std::thread::Builder::new().spawn(handler).map(drop)
}

/// Leaves an interrupt to the command, which polls for it, saves its work and ends by itself.
pub fn defer_interrupts() {
    DEFERRED.store(true, SeqCst);
}

/// Sets what to print when an interrupt ends the process.
pub fn set_exit_message(print: impl Fn() + Send + Sync + 'static) {
    EXIT_MESSAGE.get_or_init(|| Box::new(print));
}

/// Kills every process that we started, and removes the temporary files.
pub fn clean_up() {
    children::end_all();
    scratch::remove_all();
}
