//! Process-wide operations: handling signals, and killing all children. Only the program that owns
//! the process may use them, so the library never does.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::{interrupt, os, scratch};

/// The exit status of an interrupted command.
pub const INTERRUPTED: u8 = 130;

/// Whether the running command handles an interrupt itself.
static DEFERRED: AtomicBool = AtomicBool::new(false);
/// Prints a last message when an interrupt ends the process.
static EXIT_MESSAGE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Installs an interrupt handler that cleans up and exits. On Linux, this process also adopts its
/// orphaned descendants, so that it can kill them.
pub fn take_over() -> io::Result<()> {
    let mut first_interrupt = None;
    os::take_over(move || {
        interrupt::ARRIVED.store(true, SeqCst);
        // A second interrupt forces an exit even if interrupts are deferred. It must come after a
        // pause, because `timeout` and job schedulers send two signals at once.
        let is_forced =
            first_interrupt.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(2);
        if is_forced || !DEFERRED.load(SeqCst) {
            if let Some(print) = EXIT_MESSAGE.get() {
                print();
            }
            clean_up();
            std::process::exit(INTERRUPTED.into());
        }
    })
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
    os::end_all();
    scratch::remove_all();
}
