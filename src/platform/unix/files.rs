//! What differs between systems in the handling of files.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::pipe::PIPE_BUF;

use crate::platform::interrupt::interrupted;

/// Lets anyone run the file.
pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// Whether it is a file that nobody is allowed to run.
pub fn lacks_permission_to_run(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 == 0)
}

/// Standard output, without its buffer.
pub fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Whether it is to be written directly, though it may lead to a regular file that a shell has open.
pub fn is_stream_name(path: &Path) -> bool {
    path == "/dev/stderr" || path.starts_with("/dev/fd")
}

/// Whether another program keeps the file from being replaced, which none can here.
pub fn is_held_open(_: &Path) -> bool {
    false
}

/// Writes to a pipe or a device, and gives up if it is still not being read after an interrupt.
pub fn write_unless_interrupted(mut stream: &File, bytes: &[u8]) -> io::Result<()> {
    const TIMEOUT: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    // A pipe that has any room takes this much without blocking.
    for chunk in bytes.chunks(PIPE_BUF) {
        let has_room = || poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&TIMEOUT));
        while retry_on_intr(has_room)? == 0 {
            if interrupted() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        stream.write_all(chunk)?;
    }
    Ok(())
}
