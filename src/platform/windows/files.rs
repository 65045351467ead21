//! What differs between systems in the handling of files.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsHandle;
use std::path::Path;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::DELETE;

/// Does nothing, since a file's name says whether it can be run.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Whether it is a file that nobody is allowed to run, which none is here.
pub fn lacks_permission_to_run(_: &Path) -> bool {
    false
}

/// Standard output, without its buffer.
pub fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

/// Whether it names a device, such as `NUL`, or a pipe.
pub fn is_stream_name(path: &Path) -> bool {
    std::path::absolute(path)
        .is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

/// Whether another program keeps the file from being replaced, as Excel does.
pub fn is_held_open(file: &Path) -> bool {
    let opened = File::options().access_mode(DELETE).open(file);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

/// Writes to a pipe or a device. If nobody reads it, only a second interrupt ends the wait.
pub fn write_unless_interrupted(mut stream: &File, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)
}
