//! The things that a message calls by an option on the command line, and by a method in the library.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static USES_OPTIONS: AtomicBool = AtomicBool::new(false);

/// Has all later messages speak of options, since this process is a command.
pub fn use_options() {
    USES_OPTIONS.store(true, Relaxed);
}

/// Something with two names. It is displayed under the one that the reader knows.
#[derive(Clone, Copy)]
pub struct Term {
    option: &'static str,
    method: &'static str,
}

impl Term {
    /// The name that the reader knows.
    pub fn name(self) -> &'static str {
        if USES_OPTIONS.load(Relaxed) { self.option } else { self.method }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

const fn term(option: &'static str, method: &'static str) -> Term {
    Term { option, method }
}

pub const ADJUDICATE: Term = term("--adjudicate", "`adjudicate`");
pub const CONTESTED: Term = term("--deal contested", "`contested`");
pub const CORRECT_LUCK: Term = term("--correct-luck", "`correct_luck`");
pub const DEAL: Term = term("--deal", "`contested`");
pub const DENSITY: Term = term("--density", "`density`");
pub const ELSEWHERE: Term = term("with another --out", "without `resume`");
pub const GAMES: Term = term("--games", "`games`");
pub const JOBS: Term = term("--jobs", "`jobs`");
pub const LIST_SHOWS_ALL: Term =
    term("`gauntlet list` shows them all", "a `Registry` shows them all with `{:?}`");
pub const MOVE_TIME: Term = term("--move-time", "`move_time`");
pub const RANDOM_DEALS: Term = term("--deal random", "no `contested`");
pub const RESUME: Term = term("--resume", "`resume`");
pub const RUN: Term = term("`gauntlet run`", "`Tournament::gauntlet`");
pub const SEED: Term = term("--seed", "`seed`");
pub const SHARD: Term = term("--shard", "`shard`");
pub const SIZE: Term = term("--size", "`size`");
pub const SPRT: Term = term("--sprt", "`sprt`");
pub const SPRT_IN_POINTS: Term = term("--sprt 0%,0.5%", "`sprt(0.0, 0.5)`");
pub const STARTS: Term = term("--starts", "`starts`");
pub const UPDATE: Term = term("`tournament --update`", "`update`");
