//! Command lines, as a POSIX shell reads them.

use crate::text::escape_controls;

/// Splits a line into words. Returns `None` if a quote is left open.
pub fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// The name that this program was started with, quoted for use in a suggested command.
pub fn own_name() -> String {
    join(&[std::env::args_os().next().unwrap_or("gauntlet".into()).to_string_lossy()])
}

/// Joins words into a command that a shell splits into the same words.
pub fn join(words: &[impl AsRef<str>]) -> String {
    let quoted: Vec<String> = words.iter().map(|word| quote(word.as_ref())).collect();
    quoted.join(" ")
}

/// Quotes one word, if a shell would otherwise change it.
fn quote(word: &str) -> String {
    // `shlex` would quote the commas in a player with parameters, though a comma is special only
    // between braces.
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || ",.:/_-".contains(c));
    if is_plain && word.contains(':') {
        return word.into();
    }
    if escape_controls(word) == word {
        return shlex::try_quote(word).map_or_else(|_| word.into(), String::from);
    }
    // Plain quotes would put the control characters on the terminal.
    format!("$'{}'", word.as_bytes().escape_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_words_that_were_joined() {
        let words = ["a b", "it's", "$(x) `y` \"z\"", "\u{1b}[31m'é\\\n", "=1+1", "*"];
        let line = join(&words);
        assert_eq!(escape_controls(&line), line);
        let mut bash = std::process::Command::new("bash");
        let echoed = bash.arg("-c").arg(format!("printf '%s|' {line}")).output().unwrap();
        assert_eq!(String::from_utf8(echoed.stdout).unwrap(), words.join("|") + "|");
    }
}
