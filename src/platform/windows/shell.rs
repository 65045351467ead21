//! Splits and quotes command lines for PowerShell and, as far as possible, for cmd.exe too.

use std::env;

use crate::text::escape_controls;

/// Splits a line into words. Returns `None` if a quote is left open. A backslash is part of a path,
/// and escapes nothing.
pub fn split(line: &str) -> Option<Vec<String>> {
    // Backslashes are hidden from `shlex` as NULs, which no command line can contain.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The command that starts this program, for use in a suggestion. PowerShell passes the full path
/// however it was typed, so the short name is used if the PATH leads to this program.
pub fn own_name() -> String {
    let path = env::current_exe().unwrap_or("gauntlet".into());
    let name = path.file_stem().unwrap_or_default();
    let is_on_path = which::which_global(name)
        .is_ok_and(|found| same_file::is_same_file(found, &path).unwrap_or(false));
    let word = join(&[if is_on_path { name } else { path.as_os_str() }.to_string_lossy()]);
    // PowerShell treats a quoted word as a string to print, unless the call operator `&` comes
    // first.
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
            // Trailing backslashes are doubled, or the last would escape the closing quote.
            format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..])
        }
    });
    quoted.collect::<Vec<_>>().join(" ")
}
