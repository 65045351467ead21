//! The CPU time of processes, and the core that they spend it on.

use std::time::Duration;

use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::time::{ClockId, clock_getcpuclockid, clock_gettime};
use nix::unistd::Pid;

use super::proc;

/// Whether [`cpu_time`] works on this system.
pub const COUNTS_CPU_TIME: bool = true;

/// The CPU time that all the threads of a process have used. It must not have been reaped.
pub fn cpu_time(process: u32) -> Option<Duration> {
    let clock = clock_getcpuclockid(Pid::from_raw(process as i32));
    clock.and_then(clock_gettime).ok().map(Duration::from)
}

/// The CPU time of a process's descendants, whether they are running or have been waited for.
pub fn cpu_time_of_descendants(process: u32) -> Duration {
    if !proc::is_ours() {
        return Duration::ZERO;
    }
    let mut time = proc::time_of_reaped_children(process).unwrap_or_default();
    for child in proc::children(process) {
        time += cpu_time(child).unwrap_or_default() + cpu_time_of_descendants(child);
    }
    time
}

/// The CPU time that all of our own threads have used.
pub fn own_cpu_time() -> Option<Duration> {
    clock_gettime(ClockId::CLOCK_PROCESS_CPUTIME_ID).ok().map(Duration::from)
}

/// Keeps the main threads of these processes on the core that we are on now, if that is allowed.
pub fn keep_on_one_core(processes: &[u32]) {
    let mut core = CpuSet::new();
    if sched_getcpu().and_then(|number| core.set(number)).is_ok() {
        for &process in processes {
            let _ = sched_setaffinity(Pid::from_raw(process as i32), &core);
        }
    }
}
