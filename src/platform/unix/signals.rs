//! The signals that interrupt a command.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{setup, system};

/// From now on orphaned descendants become our children, and each interrupt calls `handler`, on a
/// thread of its own.
pub fn take_over(mut handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    system::adopt_orphans();
    setup::keep_exit_statuses();
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !setup::is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}
