//! How choosing a move can fail: by a fault, which is scored, or by a halt, which never is.

use std::fmt::{self, Display};

use crate::{Game, IllegalMove, Side};

/// Why a strategy gave no move.
#[derive(Debug)]
pub struct NoMove(Box<Failure>);

impl NoMove {
    /// Loses this game, which is scored and reported with `reason`.
    pub fn forfeit(reason: impl Display) -> Self {
        Fault::error(reason).into()
    }

    /// Ends the whole run for a trouble that is not the player's fault. The game is not scored.
    pub fn stop(reason: impl Display) -> Self {
        Halt::Stop(reason.to_string()).into()
    }

    /// Returns the player's fault, which is scored. Fails with the halt if this is a halt.
    pub(crate) fn into_fault(self) -> Result<Fault, Halt> {
        match *self.0 {
            Failure::Fault(fault) => Ok(fault),
            Failure::Halt(halt) => Err(halt),
        }
    }

    /// The reason as the strategy gave it.
    pub(crate) fn reason(&self) -> String {
        match &*self.0 {
            Failure::Fault(Fault { detail: Detail::Said(reason), .. }) => reason.clone(),
            _ => self.to_string(),
        }
    }

    /// The kind of fault, or `None` for a halt.
    pub(crate) fn cause(&self) -> Option<Cause> {
        match &*self.0 {
            Failure::Fault(fault) => Some(fault.cause),
            Failure::Halt(_) => None,
        }
    }
}

impl Display for NoMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Failure::Fault(fault) => f.write_str(&fault.message),
            Failure::Halt(halt) => halt.fmt(f),
        }
    }
}

impl std::error::Error for NoMove {}

#[derive(Debug)]
enum Failure {
    Fault(Fault),
    Halt(Halt),
}

/// Why a game ends without a result.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The player cannot play at all, so it is withdrawn.
    CannotStart(String),
    /// The run cannot go on.
    Stop(String),
}

impl Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotStart(why) => write!(f, "cannot start: {why}"),
            Self::Stop(why) => f.write_str(why),
        }
    }
}

impl std::error::Error for Halt {}

/// What is known of a fault besides its cause, for code that must not read its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    /// The player's own words: its reply that was no move, or its reason for an error.
    Said(String),
    /// The program ended with the exit status 0.
    QuitNormally,
    /// The program had answered the request, and failed before the next.
    AfterReply,
}

/// Something that a player did, which loses the game.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    /// Completes the sentence "Left to move on `E.R` …".
    pub message: String,
    /// The tail of what the player printed on standard error.
    pub stderr_tail: String,
    pub detail: Detail,
    /// Whether the sandbox has probably caused it.
    pub is_from_sandbox: bool,
}

impl Fault {
    /// A fault of a player that printed nothing.
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self {
            cause,
            message: message.into(),
            stderr_tail: String::new(),
            detail: Detail::None,
            is_from_sandbox: false,
        }
    }

    /// A move that the game refused.
    pub fn illegal(chosen: impl Display, why: IllegalMove) -> Self {
        Self::new(Cause::IllegalMove, format!("played {chosen}, but {why}"))
    }

    /// Returns the move if it is legal, and otherwise the fault.
    pub fn unless_legal<G: Game>(
        position: &G,
        side: Side,
        chosen: G::Move,
    ) -> Result<G::Move, Self> {
        if !position.allows(side, chosen) {
            position.clone().play(side, chosen).map_err(|why| Self::illegal(chosen, why))?;
        }
        Ok(chosen)
    }

    /// A failure that the player itself reported.
    pub fn error(reason: impl Display) -> Self {
        let detail = Detail::Said(reason.to_string());
        Self { detail, ..Self::new(Cause::Error, format!("failed: {reason}")) }
    }

    /// Whether the message, or what the player printed, has this text.
    pub fn mentions(&self, text: &str) -> bool {
        self.message.contains(text) || self.stderr_tail.contains(text)
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    IllegalMove,
    UnreadableReply,
    Error,
    Panic,
    Crash,
    Timeout,
    /// A program printed more than its reply. In a run this causes a restart, and no forfeit.
    SurplusOutput,
}

impl Cause {
    /// The name in the log's `forfeit` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal move",
            Self::UnreadableReply => "unreadable reply",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::SurplusOutput => "surplus output",
        }
    }
}

impl From<Fault> for NoMove {
    fn from(fault: Fault) -> Self {
        Self(Box::new(Failure::Fault(fault)))
    }
}

impl From<Halt> for NoMove {
    fn from(halt: Halt) -> Self {
        Self(Box::new(Failure::Halt(halt)))
    }
}
