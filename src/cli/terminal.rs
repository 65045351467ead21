//! Printing, in colour where it is wanted, and without a panic when a pipe is closed.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Style, StyledObject};

use crate::platform::shell;
use crate::text::{escape_controls, indented};

/// Prints a line of results on standard output.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints a line on standard error. A failure is ignored, since there is nowhere to report it.
pub fn aside(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints an `error:` message on standard error. Lines after the first are indented.
pub fn error(message: &str) {
    tagged(Style::new().red().bold(), "error:", message);
}

/// Prints a `note:` message on standard error, for information that is neither a result nor an
/// error.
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

/// Wraps `text` to the terminal's width. The first line begins with `lead`, and the others are
/// indented to match.
pub fn wrapped(lead: &str, text: &str) -> String {
    let hanging = " ".repeat(lead.len());
    textwrap::fill(
        text,
        textwrap::Options::new(width()).initial_indent(lead).subsequent_indent(&hanging),
    )
}

/// Builds a command line that can be pasted into a shell: this program as it was called, followed
/// by `words`.
pub fn own_command(words: &[String]) -> String {
    format!("{} {}", shell::own_name(), shell::join(words))
}

/// Where a command's tables and hints go.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Whether a file is being written to standard output, so that nothing else may be printed
    /// there.
    pub stdout_taken: bool,
    pub quiet: bool,
}

impl Screen {
    /// Prints results on standard output. If a file is being written there, they go to standard
    /// error instead, or nowhere with `--quiet`.
    pub fn say(self, text: impl Display) -> io::Result<()> {
        match (self.stdout_taken, self.quiet) {
            (false, _) => say(text)?,
            (true, false) => aside(text),
            (true, true) => {}
        }
        Ok(())
    }

    /// Like [`say`](Self::say), but not silenced by `--quiet`. It is for a warning without which
    /// the results would mislead.
    pub fn warn(self, text: &str) -> io::Result<()> {
        Self { quiet: false, ..self }.say(format_args!("\n{text}"))
    }

    /// Prints a line of results in bold.
    pub fn heading(self, text: impl Display) -> io::Result<()> {
        self.say(self.styled(text).bold())
    }

    /// Wraps text for styling, with colours enabled according to the stream that it will go to.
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
