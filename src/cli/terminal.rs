//! Printing, in colour where it is wanted, and without a panic when a pipe is closed.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Style, StyledObject};

use crate::platform::shell;
use crate::text::{escape_controls, indented};

/// Prints a line of results.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints on standard error, where a failure has nowhere to be reported.
pub fn aside(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Reports a failure. Lines after the first are set in.
pub fn error(message: &str) {
    tagged(Style::new().red().bold(), "error:", message);
}

/// Says something that is no result and no failure.
pub fn note(message: &str) {
    tagged(Style::new().yellow(), "note:", message);
}

fn tagged(style: Style, tag: &str, message: &str) {
    let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
    aside(format_args!("{} {}", style.for_stderr().apply_to(tag), escape_controls(first)));
    if !rest.is_empty() {
        aside(indented(rest, "  "));
    }
}

/// The columns of the terminal, or 80 without one.
pub fn width() -> usize {
    console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.max(20).into())
}

/// Fills the terminal's width with `text`, after `lead` and then under itself.
pub fn wrapped(lead: &str, text: &str) -> String {
    let hanging = " ".repeat(lead.len());
    textwrap::fill(
        text,
        textwrap::Options::new(width()).initial_indent(lead).subsequent_indent(&hanging),
    )
}

/// A command that can be pasted: this program as it was called, and then `words`.
pub fn own_command(words: &[String]) -> String {
    format!("{} {}", shell::own_name(), shell::join(words))
}

/// Where a command's tables and hints go.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Whether standard output carries a file, and so nothing else.
    pub stdout_taken: bool,
    pub quiet: bool,
}

impl Screen {
    /// Prints results, out of the way of any file on standard output.
    pub fn say(self, text: impl Display) -> io::Result<()> {
        match (self.stdout_taken, self.quiet) {
            (false, _) => say(text)?,
            (true, false) => aside(text),
            (true, true) => {}
        }
        Ok(())
    }

    /// Prints a line of results in bold.
    pub fn heading(self, text: impl Display) -> io::Result<()> {
        self.say(self.styled(text).bold())
    }

    fn styled<T>(self, text: T) -> StyledObject<T> {
        if self.stdout_taken { console::style(text).for_stderr() } else { console::style(text) }
    }

    /// Prints a [`note`], unless `--quiet` was given.
    pub fn hint(self, message: &str) {
        if !self.quiet {
            note(message);
        }
    }
}
