//! Child processes that do not outlive us, and whose own children do not either.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::sleep;
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, STATUS_CONTROL_C_EXIT,
};

use super::setup::Job;
use crate::platform::interrupt::interrupted;
use crate::platform::no_sandbox::Sandbox;
use crate::platform::polling::poll;

/// The groups' jobs, or `None` once the process is ending.
static LIVE: Mutex<Option<Vec<Weak<Job>>>> = Mutex::new(Some(Vec::new()));

fn live() -> MutexGuard<'static, Option<Vec<Weak<Job>>>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child and all that it starts. Dropping it kills them.
pub struct ProcessGroup {
    pub(super) leader: Child,
    job: Arc<Job>,
}

impl ProcessGroup {
    /// Starts the leader.
    pub fn start(mut command: Command, _: Option<&Sandbox>) -> io::Result<Self> {
        let (job, mut live) = (Arc::new(Job::new()?), live());
        let live = live.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        live.retain(|job| job.strong_count() > 0);
        live.push(Arc::downgrade(&job));
        Ok(Self { leader: job.spawn(&mut command)?, job })
    }

    /// How the leader ended, if it has.
    pub fn reap(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }

    /// The CPU time that the whole group has used.
    pub fn cpu_time(&self) -> Option<Duration> {
        let accounts = self.job.accounts().ok()?;
        Some(Duration::from_nanos(100 * (accounts.TotalUserTime + accounts.TotalKernelTime) as u64))
    }

    /// How the leader ended, if it does within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let status = poll(timeout, || self.reap())?;
        // Ctrl-Break reaches every process of the console, and may reach a player just before us.
        if status.code() == Some(STATUS_CONTROL_C_EXIT) && !interrupted() {
            sleep(Duration::from_millis(200));
        }
        Some(status)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        kill(&self.job);
    }
}

/// It waits, since a folder cannot be removed while a process works in it.
fn kill(job: &Job) {
    job.terminate();
    poll(Duration::from_secs(1), || {
        job.accounts().ok().filter(|accounts| accounts.ActiveProcesses == 0)
    });
}

/// Kills every group, and lets no more start.
pub fn end_all() {
    // The lock is held throughout, so that a second thread does not exit before this is done.
    let mut live = live();
    live.take().into_iter().flatten().filter_map(|job| job.upgrade()).for_each(|job| kill(&job));
}

/// From now on Ctrl-C and Ctrl-Break call `handler`, on a thread of its own.
pub fn take_over(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Whether a failure to start lies with the program, and not with our own lack of resources.
pub fn is_program_at_fault(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, InvalidInput, NotFound, PermissionDenied};
    let is_foreign =
        |code| [ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH].contains(&(code as u32));
    matches!(error.kind(), NotFound | PermissionDenied | InvalidFilename | InvalidInput)
        || error.raw_os_error().is_some_and(is_foreign)
}
