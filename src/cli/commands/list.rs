//! `gauntlet list`

use anyhow::Result;
use console::style;

use crate::Game;
use crate::cli::catalog::Catalog;
use crate::cli::exit::Exit;
use crate::cli::terminal::say;
use crate::strategies::Roster;

/// Prints every game.
pub fn run(catalog: &Catalog) -> Result<Exit> {
    catalog.games().try_for_each(|game| game.list())?;
    Ok(Exit::Done)
}

/// Prints one game and its strategies.
pub fn game<G: Game>(roster: &Roster<G>) -> Result<()> {
    say(format_args!("{:<11} {}", style(G::NAME).bold(), G::SUMMARY))?;
    for entry in roster.entries() {
        let name = entry.parameter.map_or(entry.name.clone(), |p| format!("{}:{p}", entry.name));
        let alias = entry.alias.map(|alias| format!(" (also called {alias})")).unwrap_or_default();
        let slow = if entry.slow { "; not in default tournament" } else { "" };
        say(format_args!("  {name:<9} {}{alias}{slow}", entry.summary))?;
    }
    Ok(())
}
