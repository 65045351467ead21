//! Asks a player for its move in single positions, outside any game.

use std::time::{Duration, Instant};

use super::shrink;
use crate::program::surplus_fault;
use crate::strategies::{Fault, Halt};
use crate::tournament::Player;
use crate::tournament::examination::{Answer, Connection, Question};
use crate::{Dice, Game};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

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

    /// The player that is asked.
    pub fn player(&self) -> &Player<G> {
        &self.player
    }

    /// Says that the next question is from a new game.
    pub fn begin_game(&mut self) {
        self.connection.begin_game();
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
            let _ = self.connection.ask(&warm_up)?;
            self.begin_game();
        }

        let clock = Instant::now();
        let is_starting = self.is_stopped();
        let answer = self.connection.ask(question)?;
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
        match client.surplus(linger) {
            Ok(line) => Ok(line.as_deref().map(surplus_fault)),
            Err(failure) => failure.into_fault().map(Some),
        }
    }

    /// The first of these questions after whose answer the program misbehaves, and what it does.
    pub fn fault_after_answer(&self, questions: &[Question<G>]) -> Option<(Question<G>, Fault)> {
        let Connection::Program(client) = &self.connection else { return None };
        let request = |Question { position, side, key }: &Question<G>| {
            client.request(position, *side, &Dice::new(*key))
        };
        let requests: Vec<String> = questions.iter().map(request).collect();
        let (place, fault) =
            client.fault_after_reply(&Vec::from_iter(requests.iter().map(String::as_str)))?;
        Some((questions[place].clone(), fault))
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
            self.begin_game();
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
}
