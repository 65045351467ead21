//! The file operations that differ between systems, as implemented on Unix.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::pipe::PIPE_BUF;

use crate::platform::interrupt::interrupted;

/// Makes a symbolic link at `path`.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Lets anyone run the file.
pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// Whether `path` is a file with no execute permission for anyone.
pub fn lacks_permission_to_run(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 == 0)
}

/// Standard output, without its buffer.
pub fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Whether `path` names an open descriptor. Such a path is written directly, even if a shell has
/// redirected it to a regular file.
pub fn is_stream_name(path: &Path) -> bool {
    path == "/dev/stderr" || path.starts_with("/dev/fd")
}

/// Whether another program prevents the file from being replaced. That never happens on Unix.
pub fn is_held_open(_: &Path) -> bool {
    false
}

/// Renames a file, replacing any file that already has the new name.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Removes a file.
pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

/// Waits until the file is on the disk, as far as its file system can tell.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS `sync_all` uses F_FULLFSYNC, which network shares lack. Most of them support
        // plain fsync.
        Err(error) if is_unsupported(&error) => unless_unsupported(rustix::fs::fsync(file)),
        synced => synced,
    }
}

/// Sets a file's permissions, if its file system supports permissions.
pub fn set_permissions(file: &Path, permissions: Permissions) -> io::Result<()> {
    unless_unsupported(fs::set_permissions(file, permissions))
}

/// Treats an operation that the file system does not support as a success.
fn unless_unsupported(outcome: Result<(), impl Into<io::Error>>) -> io::Result<()> {
    match outcome.map_err(Into::into) {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

/// Writes to a pipe or a device. If the write is blocked and an interrupt has arrived, it gives up.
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
