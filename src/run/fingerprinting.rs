//! Takes the fingerprints of programs.
//!
//! A fingerprint hashes a program's replies to some fixed requests, and the files that its
//! arguments name. The requests come in stages, each with a hash of its own, so that a slow program
//! still has a fingerprint of the stages that it finished. Stored fingerprints must go on matching,
//! so the requests and the hash never change.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::failure::Cause;
use crate::files::{Stamp, digest, digest_of_file};
use crate::program::{Client, Program};
use crate::referee::Conditions;
use crate::results::Fingerprint;
use crate::{Choice, Dice, Game, Side, Strategy};

/// The number of requests by the end of each stage.
const STAGE_ENDS: [usize; 3] = [3, 12, 36];
/// After its first reply, a program gets no new request once this time is up.
const TIME_ALLOWED: Duration = Duration::from_secs(2);
/// How many deals are looked through for positions in which there is a choice.
const MAX_DEALS: u64 = 400;

/// The fixed requests of one setting, with the type of its game erased.
pub trait Questions: Send + Sync {
    /// The number of requests. Very small boards give fewer than the stages have room for.
    fn count(&self) -> usize;

    /// Sends the request with this index, and returns the program's move as text.
    fn ask(&self, index: usize, client: &mut Client) -> Choice<String>;
}

/// Requests made by playing at random from a setting's first deals, and taking one position from
/// each game.
pub struct DealtQuestions<G> {
    conditions: Conditions<G>,
    /// The positions, each with the side to move. Most runs have no program, so they are drawn
    /// lazily.
    turns: OnceLock<Vec<(G, Side)>>,
}

impl<G: Game> DealtQuestions<G> {
    /// The questions for games under these conditions.
    pub fn new(conditions: Conditions<G>) -> Self {
        Self { conditions, turns: OnceLock::new() }
    }

    fn turns(&self) -> &[(G, Side)] {
        let wanted = STAGE_ENDS[STAGE_ENDS.len() - 1];
        self.turns.get_or_init(|| {
            (0..MAX_DEALS).filter_map(|pair| self.draw(pair)).take(wanted).collect()
        })
    }

    /// Plays a random game from the deal of `pair`, and picks one of its turns that have more than
    /// one legal move, by reservoir sampling.
    fn draw(&self, pair: u64) -> Option<(G, Side)> {
        let (mut position, mut side) = self.conditions.opening(2 * pair);
        // Most turns come after the game is settled, where even different players tend to agree.
        // Only every third game is therefore followed that far.
        let includes_endgame = pair % 3 == 2;
        let mut dice = Dice::new(pair);
        let mut drawn = None;
        let mut seen = 0;
        while position.has_move(side)
            && (includes_endgame || position.settled_winner(side).is_none())
        {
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
}

impl<G: Game> Questions for DealtQuestions<G> {
    fn count(&self) -> usize {
        self.turns().len()
    }

    fn ask(&self, index: usize, client: &mut Client) -> Choice<String> {
        let (position, side) = &self.turns()[index];
        Ok(client.choose(position, *side, &mut Dice::new(index as u64))?.to_string())
    }
}

/// A program, and the questions of each setting that it plays in.
pub struct Subject<'a> {
    pub program: &'a Program,
    pub settings: Vec<&'a dyn Questions>,
}

/// A program's fingerprint in each of its settings. A fingerprint is `None` if the replies do not
/// repeat, or do not come in time.
type Fingerprints = Vec<Option<Fingerprint>>;

/// Takes the fingerprints of each subject, on up to `jobs` threads.
///
/// Meanwhile the calling thread calls `watch` once a `tick`. If `watch` breaks, the programs are
/// stopped and the result is `None`.
pub fn take_fingerprints(
    subjects: &[Subject],
    jobs: usize,
    tick: Duration,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<Vec<Fingerprints>>> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(jobs.min(2 * subjects.len())).build()?;
    let cancel = &Cancel::default();
    let (sender, receiver) = mpsc::channel();
    Ok(threads.in_place_scope(|scope| {
        scope.spawn(move |_| {
            let all = subjects.par_iter().map(|subject| subject.fingerprints(cancel));
            // Nobody is left to receive them after a cancellation.
            let _ = sender.send(all.collect());
        });
        loop {
            let outcome = receiver.recv_timeout(tick);
            let is_pending = matches!(outcome, Err(RecvTimeoutError::Timeout));
            if !is_pending || watch().is_break() {
                cancel.set();
                return outcome.ok();
            }
        }
    }))
}

/// The order in which the requests of each stage are sent.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Forwards,
    Backwards,
}

/// The replies to one stage, in the order of its questions.
type Stage = Vec<String>;

impl Subject<'_> {
    /// Asks two processes of the program, and hashes the replies on which they agree.
    fn fingerprints(&self, cancel: &Cancel) -> Fingerprints {
        let stamped = |file: PathBuf| (file.clone(), Stamp::of(&file));
        let mut files: IndexMap<_, _> =
            self.program.argument_files().into_iter().map(stamped).collect();

        // Two processes reveal a program that draws its own seed. Two orders reveal a program whose
        // generator has a fixed seed but carries its state from one request to the next.
        let (forwards, backwards) = rayon::join(
            || self.replies(Order::Forwards, cancel),
            || self.replies(Order::Backwards, cancel),
        );

        // A file that changed meanwhile is the program's output, and not part of the program.
        files.retain(|file, stamp| Stamp::of(file) == *stamp);
        let file_digests: Vec<String> =
            files.keys().map(|file| digest_of_file(file).unwrap_or_default()).collect();

        let settings = forwards.iter().zip(&backwards);
        settings
            .map(|(forwards, backwards)| fingerprint(&file_digests, forwards, backwards))
            .collect()
    }

    /// Starts a new process, and returns the stages that it completes in each setting.
    fn replies(&self, order: Order, cancel: &Cancel) -> Vec<Vec<Stage>> {
        // A `Program` remembers how its processes have behaved. These requests go to a copy, so
        // that they cannot affect the run.
        let copy = Arc::new(self.program.unused_copy());
        let mut client = Client::until(&copy, cancel);
        let mut settings = vec![Vec::new(); self.settings.len()];
        for (stages, &questions) in settings.iter_mut().zip(&self.settings) {
            *stages = completed_stages(questions, order, &mut client);
            if stages.is_empty() {
                break;
            }
        }
        settings
    }
}

/// Hashes the stages that both processes completed. Returns `None` if their replies differ.
fn fingerprint(file_digests: &[String], first: &[Stage], second: &[Stage]) -> Option<Fingerprint> {
    let mut hashes = Vec::new();
    for (replies, repeated) in first.iter().zip(second) {
        if replies != repeated {
            return None;
        }
        let hash = digest(file_digests.iter().chain(replies));
        hashes.push(hash[..Fingerprint::STAGE_DIGITS].into());
    }
    Fingerprint::of_stages(&hashes)
}

/// Asks until the questions or the time run out, or the program fails to reply. Returns the stages
/// that were completed. A fault other than a timeout counts as a reply.
fn completed_stages(questions: &dyn Questions, order: Order, client: &mut Client) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut start = 0;
    let mut first_reply: Option<Instant> = None;
    for end in STAGE_ENDS.map(|end| end.min(questions.count())) {
        let mut replies = vec![String::new(); end - start];
        for step in 0..replies.len() {
            let place = if order == Order::Forwards { step } else { replies.len() - 1 - step };
            if first_reply.is_some_and(|first| first.elapsed() > TIME_ALLOWED) {
                return stages;
            }
            replies[place] = match questions.ask(start + place, client) {
                Ok(chosen) => chosen,
                Err(failure) => match failure.cause() {
                    Some(Cause::Timeout) | None => return stages,
                    Some(cause) => cause.name().into(),
                },
            };
            first_reply.get_or_insert_with(Instant::now);
        }
        stages.push(replies);
        start = end;
    }
    stages
}
