//! The players of a run, each found and told apart from the others.

use anyhow::Result;

use super::{Finder, Format, Options, Player};
use crate::Game;
use crate::error::refuse;
use crate::strategies::Roster;

/// The players that the options name, or those that play by default.
pub fn lineup<G: Game>(
    options: &Options,
    roster: &Roster<G>,
    finder: &mut Finder,
) -> Result<Vec<Player<G>>> {
    let mut words: Vec<&str> = options.players.iter().map(String::as_str).collect();
    match (options.format, &words[..]) {
        (_, []) => words.extend(
            roster
                .entries()
                .iter()
                .filter(|entry| entry.plays_by_default)
                .map(|entry| &*entry.name),
        ),
        (_, [only]) => refuse!(
            "a tournament needs two players or more\nadd opponents for {only}, or use `gauntlet run`"
        ),
        (Format::Comparison, [_, _]) => words.push("random"),
        _ => {}
    }
    // Those that meet every opponent may be among the opponents too.
    let leaders = match options.format {
        Format::RoundRobin => 0,
        Format::Gauntlet => 1,
        Format::Comparison => 2,
    };
    let mut players: Vec<Player<G>> = Vec::new();
    for word in words {
        let player = finder.find(roster, word)?;
        let (id, label) = (&player.info.id, player.label());
        if let [new] = &players[..]
            && options.format == Format::Comparison
            && new.info.id.is_same_player(id)
            && !options.is_search
        {
            refuse!(
                "{} and {label} are the same player, so there is nothing to compare\nkeep a copy of the old version in a file of its own",
                new.label()
            );
        }
        let is_mirror = |index: usize, earlier: &Player<G>| {
            index < leaders && players.len() >= leaders && earlier.info.id == *id
        };
        if players
            .iter()
            .enumerate()
            .any(|(index, earlier)| earlier.label() == label && !is_mirror(index, earlier))
        {
            refuse!(
                "two players are called '{label}'\ngive each a label of its own, as in second=random"
            );
        }
        players.push(player);
    }
    Ok(players)
}
