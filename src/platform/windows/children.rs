//! Starts children in job objects, so that neither they nor their descendants outlive us.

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

/// A child process and all of its descendants. Dropping this value kills them.
pub struct ProcessGroup {
    pub(super) leader: Child,
    job: Arc<Job>,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub fn start(mut command: Command, _: Option<&Sandbox>) -> io::Result<Self> {
        let job = Arc::new(Job::new()?);
        let mut live = live();
        let live = live.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        live.retain(|job| job.strong_count() > 0);
        live.push(Arc::downgrade(&job));
        Ok(Self { leader: job.spawn(&mut command)?, job })
    }

    /// The system's number for the leader.
    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// The leader's exit status, if it has exited.
    pub fn reap(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }

    /// The CPU time that the whole group has used.
    pub fn cpu_time(&self) -> Option<Duration> {
        let accounts = self.job.accounts().ok()?;
        // Windows counts in units of 100 ns.
        Some(Duration::from_nanos(100 * (accounts.TotalUserTime + accounts.TotalKernelTime) as u64))
    }

    /// The same as [`cpu_time`](Self::cpu_time), which has the leader's descendants already.
    pub fn total_cpu_time(&self) -> Option<Duration> {
        self.cpu_time()
    }

    /// Waits up to `timeout` for the leader to exit, and returns its status.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let status = poll(timeout, || self.reap())?;
        // Ctrl-Break reaches every process of the console, and may reach a player just before us.
        // Waiting for our own interrupt keeps the player's death from being scored as a crash.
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

/// Kills a job's processes and waits for them to exit, since a folder cannot be removed while it is
/// a process's working folder.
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
    for job in live.take().unwrap_or_default() {
        if let Some(job) = job.upgrade() {
            kill(&job);
        }
    }
}

/// Calls `handler` on a separate thread for each Ctrl-C or Ctrl-Break.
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
