//! The file operations that differ between systems, as implemented on Windows.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::time::Duration;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::DELETE;

use crate::platform::polling::poll;

/// How long to retry while a file is held open. A virus scanner or the search indexer opens each
/// new file, and holds it for at most about this long.
const SCAN_TIME: Duration = Duration::from_secs(2);

/// Does nothing, since a file's name says whether it can be run.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Always `false`, since Windows has no execute permission of the Unix kind.
pub fn lacks_permission_to_run(_: &Path) -> bool {
    false
}

/// Standard output, without its buffer.
pub fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

/// Whether `path` names a pipe or a device, such as `NUL`.
pub fn is_stream_name(path: &Path) -> bool {
    std::path::absolute(path)
        .is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

/// Whether another program keeps the file from being replaced for more than a moment, as Excel does.
pub fn is_held_open(file: &Path) -> bool {
    let open = || File::options().access_mode(DELETE).open(file);
    retry_while(is_sharing_violation, open).is_err_and(|error| is_sharing_violation(&error))
}

/// Renames a file, replacing any file that already has the new name. Retries while a scanner holds
/// either file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while(may_be_held, || fs::rename(from, to))
}

/// Removes a file. Retries while a scanner holds it.
pub fn remove(file: &Path) -> io::Result<()> {
    retry_while(may_be_held, || fs::remove_file(file))
}

/// Waits until the file is on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Gives a file these permissions.
pub fn set_permissions(file: &Path, permissions: Permissions) -> io::Result<()> {
    fs::set_permissions(file, permissions)
}

/// Repeats `attempt` for up to [`SCAN_TIME`], for as long as it fails with a transient error.
fn retry_while<T>(
    is_transient: fn(&io::Error) -> bool,
    attempt: impl Fn() -> io::Result<T>,
) -> io::Result<T> {
    let settled = poll(SCAN_TIME, || match attempt() {
        Err(error) if is_transient(&error) => None,
        outcome => Some(outcome),
    });
    settled.unwrap_or_else(attempt)
}

fn is_sharing_violation(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
}

/// Whether an error may mean that another program holds the file. Renaming over such a file gives
/// "access denied".
fn may_be_held(error: &io::Error) -> bool {
    is_sharing_violation(error) || error.kind() == io::ErrorKind::PermissionDenied
}

/// Writes to a pipe or a device. If nobody reads it, only a second interrupt ends the wait.
pub fn write_unless_interrupted(mut stream: &File, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)
}

/// Makes a symbolic link at `path`, which takes a privilege that most users lack.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if target.is_dir() { symlink_dir(target, path) } else { symlink_file(target, path) }
}
