//! `gauntlet completions`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::exit::Exit;
use crate::cli::terminal::say;

/// Print a shell's tab completions
#[derive(Args)]
#[command(after_help = "\
Example, for ~/.bashrc:
  source <(gauntlet completions bash)")]
pub struct CompletionsCommand {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsCommand {
    /// Prints the script.
    pub fn run(self, mut command: Command) -> Result<Exit> {
        // A program that embeds `Cli` has its own name, so `gauntlet` cannot be assumed.
        let program = std::env::current_exe()?;
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(std::env::consts::EXE_SUFFIX);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        say(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Exit::Done)
    }
}
