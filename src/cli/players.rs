//! From a PLAYER as typed to a strategy with a name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::catalog::did_you_mean;
use super::exit::{Usage, refuse};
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
    enter_from(Path::new(""), roster, typed, clock)
}

/// Like [`enter`], where a path starts from `folder`.
pub fn enter_from<G: Game>(
    folder: &Path,
    roster: &Roster<G>,
    typed: &str,
    clock: Clock,
) -> Result<Entrant<G>> {
    let splits = typed.match_indices('=').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
    for (label, word) in [("", typed)].into_iter().chain(splits) {
        let mut spec = inert(typed.trim());
        let (maker, program, files) = match find(folder, roster, word)? {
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
    Err(not_found(folder, roster, typed.rsplit('=').next().unwrap_or(typed)))
}

fn not_found<G: Game>(folder: &Path, roster: &Roster<G>, word: &str) -> anyhow::Error {
    if word.contains(['/', '.']) && !word.contains(':') {
        let advice = if word.contains(' ') {
            format!("\nto run a command, write 'cmd:{word}'")
        } else {
            String::new()
        };
        return anyhow!("there is no file or folder '{}'{advice}", folder.join(word).display());
    }
    let file = ["py", "js", "java"]
        .iter()
        .map(|kind| format!("{word}.{kind}"))
        .find(|name| folder.join(name).is_file());
    let advice = match file {
        Some(file) => format!("did you mean the file '{file}'?"),
        None if ["python", "python3", "node", "java"].contains(&word) => {
            format!("leave '{word}' out: a program is started by its file's name")
        }
        None => did_you_mean(word, roster.names()) + "`gauntlet list` shows them all",
    };
    Usage(format!("no strategy named '{word}' for {}\n{advice}", G::NAME)).into()
}

fn find<G: Game>(folder: &Path, roster: &Roster<G>, word: &str) -> Result<Option<Found<G>>> {
    let path = &folder.join(word);
    let found = if let Some(built_in) = roster.find(word) {
        built_in.map(Found::Native)
    } else if let Some(line) = word.strip_prefix("cmd:") {
        Source::command(line).map(Found::Program).map_err(|why| why.to_string())
    } else if !word.is_empty() && path.exists() {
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
