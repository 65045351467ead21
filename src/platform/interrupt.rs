//! Records whether an interrupt has arrived. The flag is set only if the handler in
//! [`host`](super::host) is installed.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub(super) static ARRIVED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C, SIGTERM or a hang-up has come.
pub fn interrupted() -> bool {
    ARRIVED.load(SeqCst)
}
