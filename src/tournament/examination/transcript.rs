//! The requests of an examination, with the replies that one process gave them.

use std::fmt::{self, Display};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Connection, Question};
use crate::program::{LINGER, Program};
use crate::referee::Conditions;
use crate::strategies::Cancel;
use crate::strategies::{Cause, Fault};
use crate::text::shortened;
use crate::tournament::Player;
use crate::{Dice, Game, Side};

/// Games are added until the player has had this many choices, or `MAX_GAMES` are played.
const CHOICES_WANTED: usize = 48;
const MAX_GAMES: u64 = 32;
/// A game is left after this many of the player's turns.
const MAX_TURNS: usize = 150;
/// Even the slowest player is asked this many requests.
const LEAST_REQUESTS: usize = 16;
/// One request in this many is asked again with another seed, which shows a cache of random results.
const RESEEDING_PERIOD: usize = 4;
/// A process is asked no more once the cost of its breakdowns reaches this. A crash costs 1, and a
/// timeout 2.
const MAX_BREAKDOWN_COST: u32 = 4;

/// What a player is asked.
pub struct Scope<G> {
    /// The settings whose deals the games take, in turn.
    pub settings: Vec<Conditions<G>>,
    /// The fewest games to play.
    pub games: u64,
    /// Further positions to ask about.
    pub positions: Vec<Question<G>>,
    /// The time for the games, and again for the positions. A slow player is asked less.
    pub time: Duration,
}

impl<G> Scope<G> {
    /// The few games that come before a run.
    pub fn brief(settings: Vec<Conditions<G>>) -> Self {
        Self { settings, games: 4, positions: Vec::new(), time: Duration::from_secs(4) }
    }
}

/// A move as text, or the name of a fault that a player commits by itself. It is `None` after a
/// breakdown, whose cause may be an earlier request or the clock.
pub type Reply = Option<String>;

/// A position in which two replies differed.
pub struct Difference<G> {
    pub question: Question<G>,
    pub replies: [String; 2],
}

impl<G: Game> Display for Difference<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = shortened(&self.question.position.to_string(), 60);
        let [one, other] = &self.replies;
        write!(f, "{} on `{position}` played {one}, and then {other}.", self.question.side)
    }
}

/// One process of the player, or one value of a strategy in Rust, under examination.
pub struct Session<G: Game> {
    pub connection: Connection<G>,
    breakdown_cost: u32,
    has_replied: bool,
    /// The first illegal move or error.
    pub mistake: Option<(Question<G>, Fault)>,
}

impl<G: Game> Session<G> {
    /// Starts a fresh one.
    pub fn start(player: &Player<G>, cancel: &Cancel) -> Self {
        let copy = player.info.program.as_deref().map(Program::unused_copy);
        let connection = Connection::aside(player, copy, cancel);
        Self { connection, breakdown_cost: 0, has_replied: false, mistake: None }
    }

    /// Asks one question. Returns the reply, and the move if that is legal.
    fn ask(&mut self, question: &Question<G>) -> (Reply, Option<G::Move>) {
        if self.is_worn_out() {
            return (None, None);
        }
        let fault = match self.connection.ask(question) {
            Ok(Ok(chosen)) => {
                self.has_replied = true;
                return (Some(chosen.to_string()), Some(chosen));
            }
            Ok(Err(fault)) => fault,
            Err(_) => {
                self.breakdown_cost = MAX_BREAKDOWN_COST;
                return (None, None);
            }
        };
        match fault.cause {
            Cause::IllegalMove | Cause::Error | Cause::Panic => {
                let reply = format!("no move ({})", fault.cause.name());
                self.mistake.get_or_insert_with(|| (question.clone(), fault));
                return (Some(reply), None);
            }
            // Each further request to a program that never replies would cost its whole start time.
            Cause::Timeout if !self.has_replied => self.breakdown_cost = MAX_BREAKDOWN_COST,
            Cause::Timeout => self.breakdown_cost += 2,
            _ => self.breakdown_cost += 1,
        }
        (None, None)
    }

    /// Asks these questions as the turns of one game.
    pub fn ask_in_turn(&mut self, questions: &[Question<G>]) -> Vec<Reply> {
        self.connection.begin_game();
        questions.iter().map(|question| self.ask(question).0).collect()
    }

    fn is_worn_out(&self) -> bool {
        self.breakdown_cost >= MAX_BREAKDOWN_COST
    }

    /// Whether it has crashed, hung or halted.
    pub fn has_broken_down(&self) -> bool {
        self.breakdown_cost > 0
    }

    /// Whether the program has printed more than its replies, which may then have been misread.
    /// With `is_patient` we wait a moment for a line after its last reply.
    pub fn has_surplus(&mut self, is_patient: bool) -> bool {
        let Connection::Program(client) = &mut self.connection else { return false };
        let _ = client.surplus(if is_patient { LINGER } else { Duration::ZERO });
        client.program().observed.surplus.get().is_some()
    }
}

/// The requests in the order in which they were first asked.
pub struct Transcript<G> {
    pub questions: Vec<Question<G>>,
    pub replies: Vec<String>,
    /// The requests of each game. A single position counts as a game of one turn.
    pub games: Vec<Range<usize>>,
}

impl<G: Game> Transcript<G> {
    /// Has the player play whole games in a row against random moves, and then asks it about single
    /// positions.
    pub fn record(session: &mut Session<G>, scope: &Scope<G>) -> Self {
        let mut transcript = Self { questions: Vec::new(), replies: Vec::new(), games: Vec::new() };
        let mut budget = Budget::of(scope.time);
        for number in 0..MAX_GAMES.max(scope.games) {
            let is_enough = number >= scope.games && transcript.choices() >= CHOICES_WANTED;
            if is_enough || budget.is_spent() || session.is_worn_out() {
                break;
            }
            // The games spread over the settings, from the last, which tends to be the largest.
            let place = number as usize % scope.settings.len();
            let setting = &scope.settings[scope.settings.len() - 1 - place];
            transcript.play(session, setting, number, &mut budget);
        }

        let choices = transcript.questions.iter().filter(|question| question.has_choice());
        let reseeded: Vec<_> =
            choices.step_by(RESEEDING_PERIOD).map(Question::with_other_key).collect();
        let mut budget = Budget::of(scope.time);
        for question in reseeded.iter().chain(&scope.positions) {
            if budget.is_spent() || session.is_worn_out() {
                break;
            }
            transcript.begin_game(session);
            transcript.ask(session, question.clone(), &mut budget);
        }
        transcript
    }

    /// The number of requests that offered a choice.
    pub fn choices(&self) -> usize {
        self.questions.iter().filter(|question| question.has_choice()).count()
    }

    fn play(
        &mut self,
        session: &mut Session<G>,
        setting: &Conditions<G>,
        number: u64,
        budget: &mut Budget,
    ) {
        let (mut position, mut side) = setting.opening(number);
        let own_side = Side::BOTH[number as usize % 2];
        let mut dice = Dice::new(number);
        let last_turn = self.questions.len() + MAX_TURNS;
        self.begin_game(session);
        while position.has_move(side) && self.questions.len() < last_turn && !budget.is_spent() {
            let chosen = if side == own_side {
                let question = Question { position: position.clone(), side, key: dice.bits() };
                self.ask(session, question, budget)
            } else {
                Some(position.random_move(side, &mut dice))
            };
            if chosen.is_none_or(|chosen| position.play(side, chosen).is_err()) {
                return;
            }
            side = !side;
        }
    }

    fn begin_game(&mut self, session: &mut Session<G>) {
        session.connection.begin_game();
        self.games.push(self.questions.len()..self.questions.len());
    }

    fn ask(
        &mut self,
        session: &mut Session<G>,
        question: Question<G>,
        budget: &mut Budget,
    ) -> Option<G::Move> {
        let (reply, chosen) = session.ask(&question);
        budget.count_reply();
        // A request that broke the process down would only do so again.
        if let Some(reply) = reply {
            self.questions.push(question);
            self.replies.push(reply);
            self.games.last_mut().expect("a game has begun").end += 1;
        }
        chosen
    }
}

/// A time that runs from the first reply, so that a slow start does not count.
struct Budget {
    time: Duration,
    first_reply: Option<Instant>,
    replies: usize,
}

impl Budget {
    fn of(time: Duration) -> Self {
        Self { time, first_reply: None, replies: 0 }
    }

    fn count_reply(&mut self) {
        self.first_reply.get_or_insert_with(Instant::now);
        self.replies += 1;
    }

    fn is_spent(&self) -> bool {
        self.replies >= LEAST_REQUESTS
            && self.first_reply.is_some_and(|at| at.elapsed() > self.time)
    }
}
