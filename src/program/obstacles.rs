//! What keeps a file from running, where the system would only give a puzzling error.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::discovery::name_of;
use crate::platform::files::lacks_permission_to_run;

/// Checks the first word of a command.
pub fn of_executable(program: &Path) -> Result<(), String> {
    // A bare name is looked for on the PATH, whatever lies in the working folder.
    if program.is_absolute() && lacks_permission_to_run(program) {
        return Err("it is not executable\n\
            compile it, or `chmod +x` it, or name its interpreter: 'cmd:ruby bot.rb'"
            .into());
    }
    let start = start_of(program);
    let line = start.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    if cfg!(unix)
        && program.iter().count() > 1
        && line.starts_with(b"#!")
        && line.ends_with(b"\r\n")
    {
        return Err("its #! line ends in CRLF, so the system looks for an interpreter whose name ends in CR\n\
            save it with LF line ends".into());
    }
    Ok(())
}

/// Checks the files of a Python or JavaScript player.
pub fn of_script(files: &[PathBuf]) -> Result<(), String> {
    let is_utf16 = |file: &&PathBuf| {
        matches!(start_of(file)[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..])
    };
    files.iter().find(is_utf16).map_or(Ok(()), |file| {
        Err(format!(
            "{} is saved as UTF-16, which its language cannot read\n\
             save it as UTF-8; `>` in Windows PowerShell writes UTF-16, and `template --out FILE` does not",
            name_of(file)
        ))
    })
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(512).read_to_end(&mut bytes));
    bytes
}
