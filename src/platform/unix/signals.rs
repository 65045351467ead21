//! The signals that interrupt a command.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{setup, system};

/// Prepares this process to run children, and calls `handler` on a separate thread for each SIGINT,
/// SIGTERM or SIGHUP. A SIGHUP that our parent ignored stays ignored.
pub fn take_over(mut handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    system::adopt_orphans();
    setup::keep_exit_statuses();
    setup::allow_many_pipes();

    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !setup::is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        for _ in signals.forever() {
            handler();
        }
    })?;
    Ok(())
}
