//! Checks for common reasons why a file cannot run, for which the system would give only a puzzling
//! error.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Language;
use super::discovery::{is_runnable_jar, name_of};
use crate::platform::files::lacks_permission_to_run;

/// Checks that the first word of a command may be executed, and has no `#!` line that ends in CRLF.
pub fn of_executable(program: &Path) -> Result<(), String> {
    // A bare name is looked for on the PATH, whatever lies in the working folder.
    if program.is_absolute() && lacks_permission_to_run(program) {
        return Err("it is not executable\n\
            compile it, or `chmod +x` it, or name its interpreter: 'cmd:ruby bot.rb'"
            .into());
    }

    let start = first_bytes(program);
    let line = start.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_bare_name = program.iter().count() <= 1;
    let has_crlf_shebang = line.starts_with(b"#!") && line.ends_with(b"\r\n");
    if cfg!(unix) && !is_bare_name && has_crlf_shebang {
        return Err("its #! line ends in CRLF, so the system looks for an interpreter whose name ends in CR\n\
            save it with LF line ends".into());
    }
    Ok(())
}

/// Checks that no source of a player is saved as UTF-16.
pub fn of_script(files: &[PathBuf]) -> Result<(), String> {
    // UTF-16 begins with a byte order mark, or with an ASCII character that has a zero byte.
    let is_utf16 = |file: &&PathBuf| {
        matches!(
            first_bytes(file)[..],
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..]
        )
    };
    if let Some(file) = files.iter().filter(|file| Language::of(file).is_some()).find(is_utf16) {
        return Err(format!(
            "{} is saved as UTF-16, which its language cannot read\n\
             save it as UTF-8; `>` in Windows PowerShell writes UTF-16, and `template --out FILE` does not",
            name_of(file)
        ));
    }
    Ok(())
}

/// Checks that a jar has a main class. A build that cannot read archives leaves that to Java.
pub fn of_jar(jar: &Path) -> Result<(), String> {
    if cfg!(feature = "cli") && !is_runnable_jar(jar) {
        return Err(
            "it is no jar with a main class\nbuild it with `jar cfe bot.jar MAIN_CLASS …`".into()
        );
    }
    Ok(())
}

/// The first 512 bytes of a file, or no bytes if it cannot be read.
fn first_bytes(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(512).read_to_end(&mut bytes));
    bytes
}
