//! Questions and answers on standard input and output.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::cli::terminal::{say, wrapped};
use crate::text::{escape_controls, shortened};

/// Why the dialogue is over.
pub enum Leave {
    /// The person typed `quit`, or the input ended.
    Quit,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Leave {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// Prints a question, and returns the answer trimmed and safe to print.
pub fn ask(question: &str) -> Result<String, Leave> {
    const MAX_BYTES: u64 = 1024;
    print_now(&format!("{} ", wrapped("", question)))?;

    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let bytes_read = input.by_ref().take(MAX_BYTES).read_until(b'\n', &mut line)?;
    if bytes_read == 0 {
        say("")?;
        return Err(Leave::Quit);
    }
    if line.len() as u64 == MAX_BYTES && !line.ends_with(b"\n") {
        // The rest of an overlong line must not be read as the next answer.
        input.skip_until(b'\n')?;
    }

    // Piped input may begin with a byte order mark.
    let answer = String::from_utf8_lossy(&line).replace('\u{feff}', "");
    let answer = escape_controls(&shortened(answer.trim(), 40));
    if !input.is_terminal() {
        // A terminal echoes what is typed. Echoing piped input makes the transcript look the same.
        say(&answer)?;
    }
    match answer.to_lowercase().as_str() {
        "quit" | "exit" => Err(Leave::Quit),
        _ => Ok(answer),
    }
}

/// Asks the person to pick one of two options, each given as a value and the words that select it.
/// Repeats until the answer is `1`, `2`, or a prefix of the words of exactly one option.
pub fn choose<T>(question: &str, options: [(T, &[&str]); 2]) -> Result<T, Leave> {
    let [(one, one_words), (other, other_words)] = options;
    loop {
        let answer = ask(question)?.to_lowercase();
        let answer = answer.trim_end_matches(['.', '!']);
        if answer == "q" {
            return Err(Leave::Quit);
        }
        let fits = |number, words: &[&str]| {
            answer == number || words.iter().any(|word| word.starts_with(answer))
        };
        match (fits("1", one_words), fits("2", other_words)) {
            (true, false) => return Ok(one),
            (false, true) => return Ok(other),
            _ => say(format_args!("Please answer {} or {}.", one_words[0], other_words[0]))?,
        }
    }
}

fn print_now(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
