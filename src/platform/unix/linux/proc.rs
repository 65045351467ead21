//! What /proc tells of a process.

use std::fmt::Display;
use std::fs;
use std::time::Duration;

/// The unit of the times in /proc, which is the same on every CPU that Rust supports.
const TICK: Duration = Duration::from_millis(10);

/// Whether /proc belongs to our PID namespace. In a container that sees its host's /proc, the ids
/// there refer to other processes.
pub fn is_ours() -> bool {
    fs::read_link("/proc/self").is_ok_and(|link| link == std::process::id().to_string())
}

/// The session id of a process. It is read from /proc because rustix's `getsid` panics on the id 0,
/// which a session has if its leader is outside our container.
pub fn session(process: impl Display) -> Option<u32> {
    let [session] = fields(process, [6])?;
    Some(session)
}

/// The CPU time of the children that a process has waited for.
pub fn time_of_reaped_children(process: u32) -> Option<Duration> {
    let [user, system] = fields(process, [16, 17])?;
    Some(TICK * (user + system))
}

/// The children of any of a process's threads.
pub fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    lists.collect::<String>().split_whitespace().flat_map(str::parse).collect()
}

/// Some fields of a process's `stat` file, numbered as in the manual page `proc_pid_stat`.
fn fields<const N: usize>(process: impl Display, numbers: [usize; N]) -> Option<[u32; N]> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The second field is the name, in parentheses, which may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let from_third: Vec<&str> = stat.rsplit(')').next()?.split_whitespace().collect();
    let values = numbers.into_iter().map(|number| from_third.get(number - 3)?.parse().ok());
    values.collect::<Option<Vec<u32>>>()?.try_into().ok()
}
