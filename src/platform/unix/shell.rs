//! Command lines, as a POSIX shell reads them.

use crate::text::escape_controls;

/// The words of a line, unless a quote is left open.
pub fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// How to call the running program again.
pub fn own_name() -> String {
    join(&[std::env::args_os().next().unwrap_or("gauntlet".into()).to_string_lossy()])
}

/// Joins words into a command that a shell splits into the same words.
pub fn join(words: &[impl AsRef<str>]) -> String {
    let quoted = words.iter().map(AsRef::as_ref).map(|word| {
        // The library would quote a comma, which is special only between braces.
        if !word.is_empty()
            && word.chars().all(|c| c.is_ascii_alphanumeric() || ",.:/_-".contains(c))
            && word.contains(':')
        {
            return word.into();
        }
        if escape_controls(word) == word {
            return shlex::try_quote(word).map_or_else(|_| word.into(), String::from);
        }
        // Plain quotes would put the control characters on the terminal.
        format!("$'{}'", word.as_bytes().escape_ascii())
    });
    quoted.collect::<Vec<_>>().join(" ")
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
