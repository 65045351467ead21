//! `gauntlet template`

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::exit::Exit;
use crate::cli::terminal::say;
use crate::grade::Rubric;

/// Print a working player, or the rubric, to start from
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet template python > bot.py
  gauntlet template java > Bot.java")]
pub struct Template {
    /// What to print
    #[arg(value_enum, ignore_case = true)]
    language: Language,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    Java,
    #[value(alias = "js", alias = "node")]
    Javascript,
    C,
    Rust,
    Rubric,
}

impl Template {
    /// Prints the template.
    pub fn run(self) -> Result<Exit> {
        let text = match self.language {
            Language::Python => include_str!("../../../examples/players/bot.py"),
            Language::Java => include_str!("../../../examples/players/Bot.java"),
            Language::Javascript => include_str!("../../../examples/players/bot.js"),
            Language::C => include_str!("../../../examples/players/bot.c"),
            Language::Rust => include_str!("../../../examples/own_strategy.rs"),
            Language::Rubric => Rubric::BUILT_IN,
        };
        say(text.trim_end())?;
        Ok(Exit::Done)
    }
}
