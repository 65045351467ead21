//! Asks a player for its move in single positions, outside any game.

use std::time::{Duration, Instant};

use super::shrink;
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault, Halt};
use crate::game::Size;
use crate::program::{Client, MOVES_ALONE};
use crate::referee::PanicGuard;
use crate::run::Player;
use crate::{Dice, Game, NoMove, Side, Strategy};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

/// A position in which `side` has a move, and the key of the dice to choose it with.
#[derive(Clone)]
pub struct Question<G> {
    pub position: G,
    pub side: Side,
    pub key: u64,
}

impl<G: Game> Question<G> {
    /// Orders piles and boards from small to large.
    pub fn size(&self) -> Size {
        Size::of(&self.position)
    }
}

/// A legal move, or what the player did instead.
pub type Answer<G> = Result<<G as Game>::Move, Fault>;

enum Connection<G: Game> {
    Native(PanicGuard<G>),
    Program(Box<Client>),
}

impl<G: Game> Connection<G> {
    fn to(player: &Player<G>) -> Self {
        match &player.info.program {
            None => Self::Native(PanicGuard::new(&player.factory, &Cancel::default())),
            Some(program) => Self::Program(Client::new(program).into()),
        }
    }
}

/// Asks one player about single positions, and times its answers.
pub struct Probe<G: Game> {
    player: Player<G>,
    connection: Connection<G>,
    /// A question that the player has answered legally. A restarted process is asked this first, so
    /// that its start-up time is not counted against the real question.
    warm_up: Option<Question<G>>,
    /// How long the last answer took, or `None` if that time included starting the process.
    pub took: Option<Duration>,
}

impl<G: Game> Probe<G> {
    /// Creates a probe. A program is not started until the first question.
    pub fn new(player: &Player<G>) -> Self {
        Self {
            connection: Connection::to(player),
            player: player.clone(),
            warm_up: None,
            took: None,
        }
    }

    /// Discards the running process, or the instance of a Rust strategy, so that the next question
    /// goes to a fresh one.
    pub fn restart(&mut self) {
        self.connection = Connection::to(&self.player);
    }

    /// Whether any answer so far was a legal move.
    pub fn has_ever_moved(&self) -> bool {
        self.warm_up.is_some()
    }

    /// Asks one question, and then waits for `linger` in case the program prints more than its
    /// reply.
    pub fn ask(&mut self, question: &Question<G>, linger: Duration) -> Result<Answer<G>, Halt> {
        if self.is_stopped()
            && let Some(warm_up) = self.warm_up.clone()
        {
            let _ = self.choose(&warm_up)?;
        }

        let clock = Instant::now();
        let is_starting = self.is_stopped();
        let answer = self.choose(question)?;
        self.took = if is_starting { None } else { Some(clock.elapsed()) };

        if answer.is_ok() {
            if let Some(fault) = self.surplus(linger)? {
                return Ok(Err(fault));
            }
            self.warm_up.get_or_insert_with(|| question.clone());
        }
        Ok(answer)
    }

    /// Returns a fault if the program has printed anything since its last reply, or does so within
    /// `linger`.
    pub fn surplus(&mut self, linger: Duration) -> Result<Option<Fault>, Halt> {
        let Connection::Program(client) = &mut self.connection else { return Ok(None) };
        let as_fault = |line| {
            let message = format!("replied, and then printed '{line}'\n{MOVES_ALONE}");
            Fault::new(Cause::SurplusOutput, message)
        };
        match client.surplus(linger) {
            Ok(line) => Ok(line.map(as_fault)),
            Err(failure) => failure.into_fault().map(Some),
        }
    }

    /// Shrinks a question to a minimal one for the same side and key.
    ///
    /// `evidence_in` looks at an answer, and returns the evidence (such as a fault) if the answer
    /// still shows the problem. The result is the smallest question with its evidence.
    pub fn shrink<T>(
        &mut self,
        (Question { position, side, key }, evidence): (Question<G>, T),
        linger: Duration,
        evidence_in: impl Fn(&Question<G>, Answer<G>) -> Option<T>,
    ) -> Result<(Question<G>, T), Halt> {
        let test = |position: &G| {
            if !position.has_move(side) {
                return Ok(None);
            }
            let question = Question { position: position.clone(), side, key };
            let answer = self.ask(&question, linger)?;
            Ok(evidence_in(&question, answer))
        };
        let deadline = Instant::now() + SHRINKING_TIME;
        let (position, evidence) = shrink((position, evidence), deadline, test)?;
        Ok((Question { position, side, key }, evidence))
    }

    fn is_stopped(&self) -> bool {
        matches!(&self.connection, Connection::Program(client) if !client.is_running())
    }

    fn choose(
        &mut self,
        Question { position, side, key }: &Question<G>,
    ) -> Result<Answer<G>, Halt> {
        let strategy: &mut dyn Strategy<G> = match &mut self.connection {
            Connection::Native(strategy) => strategy,
            Connection::Program(client) => &mut **client,
        };
        let choice = split_halt(strategy.choose(position, *side, &mut Dice::new(*key)))?;
        Ok(choice.and_then(|chosen| Fault::unless_legal(position, *side, chosen)))
    }
}

/// Separates the two kinds of failure. The inner error is the player's fault, which counts as an
/// answer. The outer error is a halt, which ends the examination.
pub fn split_halt<T>(outcome: Result<T, NoMove>) -> Result<Result<T, Fault>, Halt> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(failure) => failure.into_fault().map(Err),
    }
}
