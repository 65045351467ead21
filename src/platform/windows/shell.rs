//! Command lines, as PowerShell reads them, and as far as can be as cmd.exe does too.

use std::env;

use crate::text::escape_controls;

/// The words of a line, unless a quote is left open. A backslash is part of a path.
pub fn split(line: &str) -> Option<Vec<String>> {
    // No line from a shell holds a NUL.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// How to call the running program again. PowerShell passes its whole path, however it was typed.
pub fn own_name() -> String {
    let path = env::current_exe().unwrap_or("gauntlet".into());
    let name = path.file_stem().unwrap_or_default();
    let is_on_path = which::which_global(name)
        .is_ok_and(|found| same_file::is_same_file(found, &path).unwrap_or(false));
    let word = join(&[if is_on_path { name } else { path.as_os_str() }.to_string_lossy()]);
    // PowerShell would only print a quoted word.
    if word.starts_with(['"', '\'']) { format!("& {word}") } else { word }
}

/// Joins words into a command that a shell splits into the same words.
pub fn join(words: &[impl AsRef<str>]) -> String {
    let quoted = words.iter().map(|word| escape_controls(word.as_ref())).map(|word| {
        if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r".:/\_-=".contains(c)) {
            word
        } else if word.contains(['$', '`', '"']) {
            format!("'{}'", word.replace('\'', "''"))
        } else {
            // A backslash before the closing quote would escape it.
            format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..])
        }
    });
    quoted.collect::<Vec<_>>().join(" ")
}
