//! Takes the fingerprints of a player that has been examined.
//!
//! A fingerprint hashes the player's replies to some fixed requests, and its data files. Stored
//! fingerprints must go on matching, so the requests and the hash of the replies never change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};

use super::{Connection, Examination, Question};
use crate::files::{Stamp, digest, digest_of_file};
use crate::program::Audit;
use crate::program::discovery::name_of;
use crate::referee::Conditions;
use crate::results::{Fingerprint, Nature};
use crate::strategies::Cancel;
use crate::strategies::Cause;
use crate::tournament::Player;
use crate::{Dice, Game, Side};

/// The number of requests by the end of each stage. Each stage has a hash of its own.
const STAGE_ENDS: [usize; 3] = [3, 12, 36];
/// How many deals are looked through for positions in which there is a choice.
const MAX_DEALS: u64 = 400;

/// A player's fingerprint in each of its settings, and the data files that they cover.
#[derive(Default)]
pub struct Identity {
    pub fingerprints: Vec<Fingerprint>,
    pub data_files: Vec<PathBuf>,
}

/// Asks a fresh process the requests of each setting, and sees which files it reads.
pub fn identify<G: Game>(
    player: &Player<G>,
    examination: &mut Examination<G>,
    settings: &[Conditions<G>],
    cancel: &Cancel,
) -> Result<Identity> {
    let questions: Vec<_> = settings.iter().map(questions).collect();
    let program = player.info.program.as_deref();
    let (copy, audit) = program.map(|program| program.audited_copy()).transpose()?.unzip();
    let arguments = program.map(|program| program.argument_files()).unwrap_or_default();
    let mut arguments: IndexMap<_, _> =
        arguments.into_iter().map(|file| (file.clone(), Stamp::of(&file))).collect();

    // A player may pass the examination and still move at random now and then. Its replies count
    // only if one of the examined processes gives them too.
    let does_repeat = matches!(examination.nature, Nature::Pure | Nature::Restarted);
    let (mut replies, mut repeated) = (Vec::new(), Vec::new());
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| replies = ask(&mut Connection::aside(player, copy, cancel), &questions));
        if does_repeat {
            repeated = ask(examination.connection(), &questions);
        }
    });
    let audit = audit.flatten();
    if audit.as_ref().is_some_and(Audit::has_seen_clock) {
        repeated.clear();
    }

    // An argument that changed meanwhile is the program's output, and not part of the program.
    arguments.retain(|file, stamp| Stamp::of(file) == *stamp);
    let argument_digests: Vec<String> =
        arguments.keys().map(|file| digest_or_blank(file)).collect();
    let others =
        audit.iter().flat_map(Audit::files_read).chain(program.iter().flat_map(|it| it.jars()));
    let data_files = without_sources(arguments.into_keys().chain(others), &player.info.files.paths);
    let data = data_hash(&data_files);

    let fingerprints = (0..settings.len()).map(|index| {
        let [replies, repeated] =
            [&replies, &repeated].map(|all| all.get(index).map_or(&[][..], |it| it));
        let stages = stage_hashes(&argument_digests, replies, repeated, questions[index].len());
        Fingerprint::new(&stages, &data)
    });
    Ok(Identity { fingerprints: fingerprints.collect(), data_files })
}

/// The replies to each setting's questions, until one does not come. A fault counts as a reply.
fn ask<G: Game>(connection: &mut Connection<G>, settings: &[Vec<Question<G>>]) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    for questions in settings {
        let replies = all.push_mut(Vec::new());
        for question in questions {
            connection.begin_game();
            match connection.ask(question) {
                Ok(Ok(chosen)) => replies.push(chosen.to_string()),
                Ok(Err(fault)) if fault.cause != Cause::Timeout => {
                    replies.push(fault.cause.name().into())
                }
                _ => return all,
            }
        }
    }
    all
}

/// Hashes the stages of `count` questions that both processes completed, unless their replies differ.
fn stage_hashes(
    files: &[String],
    first: &[String],
    second: &[String],
    count: usize,
) -> Vec<String> {
    if second.is_empty() && count > 0 || first.iter().zip(second).any(|(one, other)| one != other) {
        return Vec::new();
    }
    let mut hashes = Vec::new();
    let mut start = 0;
    for end in STAGE_ENDS.map(|end| end.min(count)) {
        if end > first.len().min(second.len()) {
            break;
        }
        hashes.push(digest(files.iter().chain(&first[start..end]))[..Fingerprint::DIGITS].into());
        start = end;
    }
    hashes
}

/// Each of `files` once, except for those that the player's digest covers.
fn without_sources(files: impl Iterator<Item = PathBuf>, sources: &[PathBuf]) -> Vec<PathBuf> {
    let sources: HashSet<PathBuf> = sources.iter().flat_map(dunce::canonicalize).collect();
    let files: IndexSet<PathBuf> = files.flat_map(dunce::canonicalize).collect();
    files.into_iter().filter(|file| !sources.contains(file)).collect()
}

/// A hash of the files' names and contents, which is the same in any folder and any order.
fn data_hash(files: &[PathBuf]) -> String {
    if files.is_empty() {
        return String::new();
    }
    let named = |file: &PathBuf| format!("{} {}", name_of(file), digest_or_blank(file));
    let mut parts: Vec<String> = files.iter().map(named).collect();
    parts.sort();
    digest(parts)[..Fingerprint::DIGITS].into()
}

fn digest_or_blank(file: &Path) -> String {
    digest_of_file(file).unwrap_or_default()
}

/// The fixed requests of one setting. Very small boards give fewer than the stages have room for.
fn questions<G: Game>(conditions: &Conditions<G>) -> Vec<Question<G>> {
    let turns = (0..MAX_DEALS).filter_map(|pair| draw(conditions, pair));
    let keyed = (0..).zip(turns.take(STAGE_ENDS[STAGE_ENDS.len() - 1]));
    keyed.map(|(key, (position, side))| Question { position, side, key }).collect()
}

/// Plays a random game from the deal of `pair`, and picks one of its turns that have more than
/// one legal move, by reservoir sampling.
fn draw<G: Game>(conditions: &Conditions<G>, pair: u64) -> Option<(G, Side)> {
    let (mut position, mut side) = conditions.opening(2 * pair);
    // Most turns come after the game is settled, where even different players tend to agree.
    // Only every third game is therefore followed that far.
    let includes_endgame = pair % 3 == 2;
    let mut dice = Dice::new(pair);
    let mut drawn = None;
    let mut seen = 0;
    while position.has_move(side) && (includes_endgame || position.settled_winner(side).is_none()) {
        let has_choice = position.moves(side).nth(1).is_some();
        if has_choice {
            seen += 1;
            if dice.below(seen) == 0 {
                drawn = Some((position.clone(), side));
            }
        }
        position.play(side, position.random_move(side, &mut dice)).ok()?;
        side = !side;
    }
    drawn
}
