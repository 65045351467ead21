//! A player that is asked about single positions.

use std::time::{Duration, Instant};

use super::shrink;
use crate::cancel::Cancel;
use crate::failure::{Cause, Fault, Halt};
use crate::game::Size;
use crate::program::{Client, MOVES_ALONE};
use crate::referee::PanicGuard;
use crate::run::Player;
use crate::{Dice, Game, NoMove, Side, Strategy};

/// Long enough for a line that a program prints right after its reply.
pub const LINGER: Duration = Duration::from_millis(25);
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
    /// A question that it can answer. A new process gets it first, and so uses up its start time.
    warm_up: Option<Question<G>>,
    /// How long the last answer took, unless that includes a process's start.
    pub took: Option<Duration>,
}

impl<G: Game> Probe<G> {
    /// Starts nothing until the first question.
    pub fn new(player: &Player<G>) -> Self {
        Self {
            connection: Connection::to(player),
            player: player.clone(),
            warm_up: None,
            took: None,
        }
    }

    /// Replaces the process, or the value of a strategy in Rust.
    pub fn restart(&mut self) {
        self.connection = Connection::to(&self.player);
    }

    /// Whether any answer so far was a legal move.
    pub fn has_ever_moved(&self) -> bool {
        self.warm_up.is_some()
    }

    /// Asks, and then waits for `linger` in case more than the reply comes.
    pub fn ask(&mut self, question: &Question<G>, linger: Duration) -> Result<Answer<G>, Halt> {
        if let Some(warm_up) = self.warm_up.clone().filter(|_| self.is_stopped()) {
            let _ = self.choose(&warm_up)?;
        }
        let (clock, is_starting) = (Instant::now(), self.is_stopped());
        let answer = self.choose(question)?;
        self.took = (!is_starting).then(|| clock.elapsed());
        if answer.is_ok() {
            if let Some(fault) = self.surplus(linger)? {
                return Ok(Err(fault));
            }
            self.warm_up.get_or_insert_with(|| question.clone());
        }
        Ok(answer)
    }

    /// Output since the last reply, as a fault.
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

    /// A smallest question about the same side, in whose answer `shows` still finds something.
    pub fn shrink<T>(
        &mut self,
        (Question { position, side, key }, shown): (Question<G>, T),
        linger: Duration,
        shows: impl Fn(&Question<G>, Answer<G>) -> Option<T>,
    ) -> Result<(Question<G>, T), Halt> {
        let test = |position: &G| {
            if !position.has_move(side) {
                return Ok(None);
            }
            let question = Question { position: position.clone(), side, key };
            Ok(shows(&question, self.ask(&question, linger)?))
        };
        let (position, shown) = shrink((position, shown), Instant::now() + SHRINKING_TIME, test)?;
        Ok((Question { position, side, key }, shown))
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

/// Separates the player's fault, which is an answer, from a halt, which is not.
pub fn split_halt<T>(outcome: Result<T, NoMove>) -> Result<Result<T, Fault>, Halt> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(failure) => failure.into_fault().map(Err),
    }
}
