//! From a PLAYER as typed to a strategy with a name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::catalog::did_you_mean;
use super::exit::refuse;
use crate::Game;
use crate::program::{Clock, Program, Source, Surroundings, player_in_folder};
use crate::report::Name;
use crate::strategies::Roster;
use crate::strategy::Maker;
use crate::text::inert;

/// A player that is ready to be seated.
pub struct Entrant<G: Game> {
    /// As typed, without its label.
    pub word: String,
    pub name: Name,
    pub maker: Maker<G>,
    /// Unless it is a strategy in Rust.
    pub program: Option<Arc<Program>>,
    pub files: Vec<PathBuf>,
}

enum Found<G: Game> {
    Native(Maker<G>),
    Program(Source),
}

/// Tries the whole word as a player, and then as `label=player`, split at each `=` in turn.
pub fn enter<G: Game>(roster: &Roster<G>, typed: &str, clock: Clock) -> Result<Entrant<G>> {
    let splits = typed.match_indices('=').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
    for (label, word) in [("", typed)].into_iter().chain(splits) {
        let mut spec = inert(typed.trim());
        let (maker, program, files) = match find(roster, word)? {
            None => continue,
            Some(Found::Native(maker)) => (maker, None, Vec::new()),
            Some(Found::Program(source)) => {
                spec.extend(source.digest().map(|digest| format!("#{digest}")));
                let program = source.prepare(G::NAME, clock, Surroundings::default(), None)?;
                (program.maker(), Some(program), source.files)
            }
        };
        let label = if label.trim().is_empty() { default_label(word) } else { label };
        let name = Name { label: inert(label.trim()), spec };
        return Ok(Entrant { word: word.into(), name, maker, program, files });
    }
    let word = typed.rsplit('=').next().unwrap_or(typed);
    if word.contains(['/', '.']) && !word.contains(':') {
        let advice = if word.contains(' ') {
            format!("\nto run a command, write 'cmd:{word}'")
        } else {
            String::new()
        };
        bail!("there is no file or folder '{word}'{advice}");
    }
    let guess = did_you_mean(word, roster.names());
    refuse!("no strategy named '{word}' for {}\n{guess}`gauntlet list` shows them all", G::NAME)
}

fn find<G: Game>(roster: &Roster<G>, word: &str) -> Result<Option<Found<G>>> {
    let path = Path::new(word);
    let found = if let Some(built_in) = roster.find(word) {
        built_in.map(Found::Native)
    } else if let Some(line) = word.strip_prefix("cmd:") {
        Source::command(line).map(Found::Program).map_err(|why| why.to_string())
    } else if path.exists() {
        let file = if path.is_dir() { player_in_folder(path)? } else { path.into() };
        Ok(Found::Program(Source::file(&file)?))
    } else {
        return Ok(None);
    };
    match found {
        Ok(found) => Ok(Some(found)),
        Err(why) => refuse!("cannot play '{word}': {why}"),
    }
}

/// A path keeps its folders, so that `alice/bot.py` is not `bob/bot.py` in this run or any other.
fn default_label(word: &str) -> &str {
    word.strip_prefix("cmd:").unwrap_or(word)
}
