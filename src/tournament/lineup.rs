//! Finds the players of a run, and checks that their labels tell them apart.

use anyhow::Result;

use super::{Finder, Format, Player, Procedure, RunOptions};
use crate::Game;
use crate::error::refuse;
use crate::strategies::Roster;
use crate::text::terms::RUN;

/// Finds the players that the options name, or those that play by default.
pub fn lineup<G: Game>(
    options: &RunOptions,
    procedure: &Procedure,
    roster: &Roster<G>,
    finder: &mut Finder,
) -> Result<Vec<Player<G>>> {
    let mut players: Vec<Player<G>> = Vec::new();
    for word in words_with_defaults(options, roster)? {
        let player = finder.find(roster, word)?;
        let label = player.label();
        if let [new] = &players[..]
            && options.format == Format::Comparison
            && new.info.id.is_same_player(&player.info.id)
            && !procedure.allows_same_player
        {
            refuse!(
                "{} and {label} are the same player, so there is nothing to compare\nname the old version as a commit, as in bot.py@HEAD, or keep a copy of it",
                new.label()
            );
        }
        if is_label_taken(&player, &players, options.format) {
            refuse!(
                "two players are called '{label}'\ngive each a label of its own, as in second=random"
            );
        }
        players.push(player);
    }
    Ok(players)
}

/// The players as typed, with the default players or the default opponent where none was given.
fn words_with_defaults<'a, G: Game>(
    options: &'a RunOptions,
    roster: &'a Roster<G>,
) -> Result<Vec<&'a str>> {
    let mut words: Vec<&str> = options.players.iter().map(String::as_str).collect();
    match (options.format, &words[..]) {
        (_, []) => {
            let defaults = roster.entries().iter().filter(|entry| entry.plays_by_default);
            words.extend(defaults.map(|entry| &*entry.name));
        }
        (Format::Gauntlet, [_]) => words.push("random"),
        (_, [only]) => refuse!(
            "a tournament needs two players or more\nadd opponents for {only}, or use {RUN}"
        ),
        (Format::Comparison, [_, _]) => words.push("random"),
        _ => {}
    }
    Ok(words)
}

/// Whether one of the `earlier` players has the label of `player`.
///
/// The leaders, who meet every opponent, may appear again among the opponents. That is a player
/// meeting itself, and not a clash of labels.
fn is_label_taken<G: Game>(player: &Player<G>, earlier: &[Player<G>], format: Format) -> bool {
    let leaders = match format {
        Format::RoundRobin => 0,
        Format::Gauntlet => 1,
        Format::Comparison => 2,
    };
    let is_opponent = earlier.len() >= leaders;
    earlier.iter().enumerate().any(|(index, other)| {
        let meets_itself = is_opponent && index < leaders && other.info.id == player.info.id;
        other.label() == player.label() && !meets_itself
    })
}
