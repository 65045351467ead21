//! The method of the examination.
//!
//! One process plays a few games. A fresh process then gets the same requests shuffled, and if no
//! reply differs, the player is a function of its request. Otherwise a third process gets them in
//! the first order. If a reply differs there, the player has randomness of its own, and if none
//! does, it remembers.
//!
//! A Python function that fails is examined again with a fresh start for each game. Whole games are
//! then shuffled, since it will get each game's turns in a row.

use std::collections::BTreeMap;
use std::ops::Range;

use super::transcript::{Session, Transcript};
use super::{Connection, Difference, Question, Scope};
use crate::results::Nature;
use crate::strategies::Cancel;
use crate::strategies::Fault;
use crate::tournament::Player;
use crate::{Dice, Game};

/// How often two processes are asked a request again, once replies to it have differed.
const REPETITIONS: usize = 12;
/// One in this many of the shuffled requests is asked twice running.
const DOUBLING_PERIOD: usize = 8;
/// The z-score beyond which chance does not explain a difference between two orders. Chance passes
/// it once in 10,000 times.
const Z_BEYOND_CHANCE: f64 = 3.7;

/// The replies that differ from the transcript's, by their places in it.
type Changes = BTreeMap<usize, String>;

/// A player that has been examined.
pub struct Examination<G: Game> {
    pub nature: Nature,
    /// Whether its replies differ between processes that have had the same requests.
    pub has_randomness: bool,
    /// The smallest position that shows its nature, unless it is pure.
    pub example: Option<Difference<G>>,
    player: Player<G>,
    cancel: Cancel,
    transcript: Transcript<G>,
    /// The process that played the games, and the one that got them shuffled.
    sessions: [Session<G>; 2],
}

impl<G: Game> Examination<G> {
    /// Examines a player. If it is a Python function that is not pure, it gets a fresh start for each
    /// game from now on.
    pub fn of(player: &Player<G>, scope: &Scope<G>, cancel: &Cancel) -> Self {
        let mut examination = Self::record(player, scope, cancel);
        let function = player.info.program.as_ref().filter(|program| program.is_function());
        let Some(function) = function else { return examination.judged() };

        let order = examination.shuffled();
        let changes = examination.transcript.replay(&mut examination.sessions[1], &order, 1);
        if changes.is_empty() {
            return examination;
        }
        let example = examination.transcript.smallest(&changes);
        drop(examination);

        function.restart_for_each_game();
        let mut examination = Self::record(player, scope, cancel).judged();
        if examination.nature == Nature::Pure {
            examination.nature = Nature::Restarted;
            examination.example = example;
        }
        examination
    }

    /// The number of requests with a choice that were compared.
    pub fn choices(&self) -> usize {
        self.transcript.choices()
    }

    /// The first illegal move or error that the player made, if it made one.
    pub fn take_mistake(&mut self) -> Option<(Question<G>, Fault)> {
        self.sessions.iter_mut().find_map(|session| session.mistake.take())
    }

    /// The smallest position in which another seed gives another move, for a player without
    /// randomness of its own.
    pub fn dependence_on_seed(&mut self) -> Option<Difference<G>> {
        if self.nature == Nature::Remembers {
            self.sessions[1] = Session::start(&self.player, &self.cancel);
        }
        let reseeded = Transcript {
            questions: self.transcript.questions.iter().map(Question::with_other_key).collect(),
            replies: self.transcript.replies.clone(),
            games: Vec::new(),
        };
        let changes = reseeded.replay(&mut self.sessions[1], &self.transcript.games, usize::MAX);
        self.transcript.smallest(&changes)
    }

    /// One of the processes, for further questions.
    pub(super) fn connection(&mut self) -> &mut Connection<G> {
        &mut self.sessions[1].connection
    }

    /// Leaves up to `count` of the processes to the run, if they are as good as new ones. That saves
    /// the time that they took to load.
    pub(super) fn leave_processes(mut self, count: usize) {
        let Some(program) = &self.player.info.program else { return };
        let is_unfit =
            |session: &mut Session<G>| session.has_broken_down() || session.has_surplus(false);
        let has_memory = self.nature == Nature::Remembers || program.is_restarted();
        if has_memory || self.sessions.iter_mut().any(is_unfit) {
            return;
        }
        for session in self.sessions.iter_mut().take(count) {
            if let Connection::Program(client) = &mut session.connection {
                client.leave_process_to(program);
            }
        }
    }

    /// Plays the games, while the second process loads.
    fn record(player: &Player<G>, scope: &Scope<G>, cancel: &Cancel) -> Self {
        let mut sessions = [(); 2].map(|()| Session::start(player, cancel));
        Self {
            nature: Nature::Pure,
            has_randomness: false,
            example: None,
            player: player.clone(),
            cancel: cancel.clone(),
            transcript: Transcript::record(&mut sessions[0], scope),
            sessions,
        }
    }

    /// Repeats the requests, and concludes from the replies.
    fn judged(mut self) -> Self {
        let order = self.shuffled();
        let shuffled = self.transcript.replay(&mut self.sessions[1], &order, usize::MAX);
        // A stray line may have been taken for a reply, and would prove nothing.
        if shuffled.is_empty() || self.sessions.iter_mut().any(|session| session.has_surplus(true))
        {
            return self;
        }

        let mut third = Session::start(&self.player, &self.cancel);
        let repeated = self.transcript.replay(&mut third, &self.transcript.games, usize::MAX);
        let changes = if repeated.is_empty() { &shuffled } else { &repeated };
        self.example = self.transcript.smallest(changes);

        // A single change could be chance, so its request is asked again and again. The two
        // processes have had the same requests so far.
        let place = *changes.keys().next().expect("a reply has changed");
        let is_each_steady = self.repeat(place, &mut third);
        self.has_randomness = !repeated.is_empty() || is_each_steady.is_some();

        let remembers = if self.has_randomness {
            is_each_steady == Some(true) || order_matters(&shuffled, &repeated)
        } else {
            // Memory gives the same change again, and a rare random move does not.
            let mut fourth = Session::start(&self.player, &self.cancel);
            let again = self.transcript.replay(&mut fourth, &order, usize::MAX);
            self.has_randomness = !again.iter().any(|(at, reply)| shuffled.get(at) == Some(reply));
            !self.has_randomness
        };
        self.nature = if remembers { Nature::Remembers } else { Nature::Random };
        self
    }

    /// Asks the first process and `other` the request at `place` again and again. Returns `None` if
    /// they always agree. Otherwise it returns whether each kept to one reply, which shows that it
    /// has drawn that reply once, and remembers it.
    fn repeat(&mut self, place: usize, other: &mut Session<G>) -> Option<bool> {
        let start = self.units().into_iter().find(|unit| unit.contains(&place))?.start;
        let questions = &self.transcript.questions[start..=place];
        let (mut first, mut have_differed, mut is_each_steady) = (None, false, true);
        for _ in 0..REPETITIONS {
            let replies = [&mut self.sessions[0], other]
                .map(|session| session.ask_in_turn(questions).pop().flatten());
            if replies.contains(&None) {
                return None;
            }
            have_differed |= replies[0] != replies[1];
            is_each_steady &= *first.get_or_insert(replies.clone()) == replies;
            if have_differed && !is_each_steady {
                break;
            }
        }
        have_differed.then_some(is_each_steady)
    }

    /// The runs of requests that a run keeps together: whole games, or else single requests.
    fn units(&self) -> Vec<Range<usize>> {
        if self.player.info.is_restarted() {
            return self.transcript.games.clone();
        }
        (0..self.transcript.questions.len()).map(|place| place..place + 1).collect()
    }

    /// The units in a shuffled order, some of them twice. The last comes first, so that another
    /// request follows it in one of the processes.
    fn shuffled(&self) -> Vec<Range<usize>> {
        let (mut units, mut dice) = (self.units(), Dice::new(0));
        let mut order = Vec::from_iter(units.pop());
        while !units.is_empty() {
            let unit = units.swap_remove(dice.below(units.len()));
            if units.len() % DOUBLING_PERIOD == 1 {
                order.push(unit.clone());
            }
            order.push(unit);
        }
        order
    }
}

/// Whether shuffling changed more replies than randomness alone did, by McNemar's test.
fn order_matters(shuffled: &Changes, repeated: &Changes) -> bool {
    let only_in = |one: &Changes, other: &Changes| {
        one.keys().filter(|place| !other.contains_key(place)).count() as f64
    };
    let (by_shuffling, by_repeating) = (only_in(shuffled, repeated), only_in(repeated, shuffled));
    by_shuffling - by_repeating > Z_BEYOND_CHANCE * (by_shuffling + by_repeating).sqrt()
}

impl<G: Game> Transcript<G> {
    /// Asks `session` these runs of requests, until `enough` replies have changed.
    fn replay(&self, session: &mut Session<G>, order: &[Range<usize>], enough: usize) -> Changes {
        let mut changes = Changes::new();
        for unit in order {
            let replies = session.ask_in_turn(&self.questions[unit.clone()]);
            for (place, reply) in unit.clone().zip(replies) {
                changes.extend(
                    reply.filter(|new| *new != self.replies[place]).map(|new| (place, new)),
                );
            }
            if changes.len() >= enough {
                break;
            }
        }
        changes
    }

    fn smallest(&self, changes: &Changes) -> Option<Difference<G>> {
        let (&place, reply) =
            changes.iter().min_by_key(|(place, _)| self.questions[**place].size())?;
        let replies = [self.replies[place].clone(), reply.clone()];
        Some(Difference { question: self.questions[place].clone(), replies })
    }
}
