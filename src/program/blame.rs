//! Finds the request that is really at fault.
//!
//! A process may crash, hang or print an extra line right after a reply, and that shows only at the
//! next request. So the earlier requests are asked again in a fresh process, which is watched after
//! each reply.

use super::client::LINGER;
use super::{Client, MOVES_ALONE};
use crate::strategies::{Cause, Detail, Fault};

impl Client {
    /// The first of these requests after whose reply the program misbehaves, by its place, and what
    /// it then does.
    pub fn fault_after_reply(&self, requests: &[&str]) -> Option<(usize, Fault)> {
        let mut trial = self.sibling();
        for (place, request) in requests.iter().enumerate() {
            // The reply does not matter, only what follows it.
            let _ = trial.ask(request);
            if !trial.is_running() {
                continue;
            }
            if let Ok(Some(line)) = trial.surplus(LINGER) {
                return Some((place, surplus_fault(&line)));
            }
            // A second request shows whether the process is still responsive.
            if let Err(Ok(fault)) = trial.ask(request).map_err(|failure| failure.into_fault())
                && matches!(fault.cause, Cause::Crash | Cause::Timeout)
            {
                return Some((place, Fault { detail: Detail::AfterReply, ..fault }));
            }
        }
        None
    }
}

/// The fault of a program that has printed this line after its reply.
pub fn surplus_fault(line: &str) -> Fault {
    Fault::new(Cause::SurplusOutput, format!("replied, and then printed '{line}'\n{MOVES_ALONE}"))
}
