//! Asks a player for its move in single positions, outside any run.

use std::sync::Arc;

use crate::game::Size;
use crate::program::{Client, Program};
use crate::referee::PanicGuard;
use crate::strategies::Cancel;
use crate::strategies::{Fault, Halt};
use crate::tournament::Player;
use crate::{Dice, Game, NoMove, Side, Strategy};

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

    /// Whether there is more than one legal move.
    pub fn has_choice(&self) -> bool {
        self.position.moves(self.side).nth(1).is_some()
    }

    /// The same position with other dice.
    pub(super) fn with_other_key(&self) -> Self {
        Self { key: !self.key, ..self.clone() }
    }
}

/// A legal move, or what the player did instead.
pub type Answer<G> = Result<<G as Game>::Move, Fault>;

/// One value of a strategy in Rust, or one process of a program.
pub enum Connection<G: Game> {
    Native(PanicGuard<G>),
    Program(Box<Client>),
}

impl<G: Game> Connection<G> {
    /// A new connection. A program is not started until the first question.
    pub fn to(player: &Player<G>) -> Self {
        match &player.info.program {
            None => Self::Native(PanicGuard::new(&player.factory, &Cancel::default())),
            Some(program) => Self::Program(Client::new(program).into()),
        }
    }

    /// A new connection that leaves no trace on a run, since it is to a `copy` of the player's
    /// program. A program starts to load at once.
    pub(super) fn aside(player: &Player<G>, copy: Option<Program>, cancel: &Cancel) -> Self {
        let Some(copy) = copy else {
            return Self::Native(PanicGuard::new(&player.factory, cancel));
        };
        if player.info.is_restarted() {
            copy.restart_for_each_game();
        }
        Self::Program(Client::for_trial(&Arc::new(copy), cancel).into())
    }

    /// Says that the next question is from a new game.
    pub fn begin_game(&mut self) {
        if let Self::Program(client) = self {
            client.begin_game();
        }
    }

    /// Asks one question.
    pub fn ask(
        &mut self,
        Question { position, side, key }: &Question<G>,
    ) -> Result<Answer<G>, Halt> {
        let strategy: &mut dyn Strategy<G> = match self {
            Self::Native(strategy) => strategy,
            Self::Program(client) => &mut **client,
        };
        let choice = split_halt(strategy.choose(position, *side, &mut Dice::new(*key)))?;
        Ok(choice.and_then(|chosen| Fault::unless_legal(position, *side, chosen)))
    }
}

/// Separates the two kinds of failure. The inner error is the player's fault, which counts as an
/// answer. The outer error is a halt, after which nothing more can be asked.
pub fn split_halt<T>(outcome: Result<T, NoMove>) -> Result<Result<T, Fault>, Halt> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(failure) => failure.into_fault().map(Err),
    }
}
