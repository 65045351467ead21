//! `gauntlet list`

use anyhow::Result;
use console::style;

use crate::Game;
use crate::cli::exit::Exit;
use crate::cli::terminal::say;
use crate::strategies::Roster;

/// Prints one game and its strategies.
pub fn run<G: Game>(roster: &Roster<G>) -> Result<Exit> {
    say(format_args!("{:<12} {}", style(G::NAME).bold(), G::SUMMARY))?;
    for entry in roster.entries() {
        let name = match entry.parameter {
            Some(parameter) => format!("{}:{parameter}", entry.name),
            None => entry.name.clone(),
        };
        let alias = entry.alias.map(|alias| format!(" (also called {alias})")).unwrap_or_default();
        let left_out = if entry.plays_by_default { "" } else { "; not in default tournament" };
        say(format_args!("  {name:<10} {}{alias}{left_out}", entry.summary))?;
    }
    Ok(Exit::Done)
}
