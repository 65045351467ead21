//! A program in any language as a strategy, through the protocol in `docs/plugins.md`.

mod folder;
mod imports;
pub mod java;
mod launch;
mod player;
mod process;
mod runtime;
mod source;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tempfile::TempDir;

use crate::Game;
use crate::files::read_text;
use crate::strategy::Maker;
pub use folder::player_in_folder;
pub use launch::{Launch, Surroundings};
pub use player::Player;
pub use runtime::{Installation, Runtime};
pub use source::Source;

/// What to tell the author of a program that prints more than its moves.
pub const MOVES_ALONE: &str =
    "standard output is for moves alone; anything else goes to standard error";

/// How long a program may take.
#[derive(Clone, Copy)]
pub struct Clock {
    pub per_move: Duration,
    /// On top of that, for a process's first reply.
    pub to_start: Duration,
}

impl Clock {
    /// The limits that hold unless options set others.
    pub const USUAL: Self =
        Self { per_move: Duration::from_secs(1), to_start: Duration::from_secs(10) };
}

/// A program that is ready to be started, on any number of threads.
pub struct Program {
    /// Or why it cannot start.
    pub launch: Result<Launch, String>,
    pub clock: Clock,
    /// The first output that no request asked for.
    pub surplus: OnceLock<String>,
    /// Once set, its players stop, in the middle of a game if need be.
    pub dismissed: AtomicBool,
    /// Where a Java player leaves notes on how it behaved.
    notes: PathBuf,
    chatters: AtomicBool,
    _scratch: Option<TempDir>,
}

impl Program {
    /// Makes players that each run a process of this program.
    pub fn maker<G: Game>(self: &Arc<Self>) -> Maker<G> {
        let program = Arc::clone(self);
        Maker::new(move || Player::new(&program))
    }

    /// What the Java bridge noted under this name. The player could have put anything there.
    pub fn note(&self, name: &str) -> Option<String> {
        let file = self.notes.join(name);
        file.symlink_metadata().ok().filter(|file| file.is_file())?;
        read_text(&file).ok()
    }

    /// Whether it has printed far more than its replies.
    pub fn prints_heavily(&self) -> bool {
        self.chatters.load(Relaxed) || self.note("heavy-printing").is_some()
    }
}
