//! Finds the Python that a player's author runs it with.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::files::read_text;
use crate::platform::files::lacks_permission_to_run;

/// The interpreter of a virtual environment, within its project.
const IN_VENV: &str = if cfg!(windows) { ".venv/Scripts/python.exe" } else { ".venv/bin/python" };

/// The command of the script's `#!` line, or else of its project's `.venv`, if either works.
/// `script` is absolute, and `root` is its project's folder if that is known.
pub fn own_interpreter(script: &Path, root: Option<&Path>) -> Option<Vec<OsString>> {
    // A project reaches up to its root or to the working folder, whichever holds the script.
    let top = std::path::absolute(root.unwrap_or(Path::new("."))).ok()?;
    let folders = script.ancestors().skip(1).enumerate();
    let folders = folders.take_while(|(height, folder)| *height == 0 || folder.starts_with(&top));
    let environments = folders.map(|(_, folder)| folder.join(IN_VENV)).filter(|file| file.exists());
    let commands = environments.map(|python| vec![python.into()]);
    shebang(script).into_iter().chain(commands).find(|command| is_python_3(command))
}

/// The words of an executable script's `#!` line, unless that only asks for any Python 3.
fn shebang(script: &Path) -> Option<Vec<OsString>> {
    if cfg!(windows) || lacks_permission_to_run(script) {
        return None;
    }
    let text = read_text(script).ok()?;
    let words: Vec<&str> = text.lines().next()?.strip_prefix("#!")?.split_whitespace().collect();
    let is_any_python = matches!(words[..], [env, "python" | "python3"] if env.ends_with("/env"));
    (!is_any_python && !words.is_empty()).then(|| words.into_iter().map(OsString::from).collect())
}

/// Whether a command runs Python 3. One that was copied from another machine may well not.
fn is_python_3(words: &[OsString]) -> bool {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).args(["-c", "import sys; sys.stdout.write(sys.version[0])"]);
    command.stdin(Stdio::null()).output().is_ok_and(|output| output.stdout == b"3")
}
