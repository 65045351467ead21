//! Whether an interrupt has come. Only a process that [`host`](super::host) runs ever sees one.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub(super) static ARRIVED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C, SIGTERM or a hang-up has come.
pub fn interrupted() -> bool {
    ARRIVED.load(SeqCst)
}
