//! A solver for any small game, by memoised search.
//!
//! [`Solver::wins`] cannot return an error, so a search that grows too large unwinds instead. The
//! referee and the command line catch that with [`catch_too_large`].

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};

use crate::text::shortened;
use crate::{Error, ErrorKind, Game, Side, Solver};

/// The most memory that one thread's search of one game takes.
const MAX_BYTES: usize = 128 << 20;
/// About what a position costs in the table, besides its text.
const ENTRY_BYTES: usize = 96;
/// The most moves that one search tries. It takes some seconds to try so many.
const MAX_MOVES: u64 = 20_000_000;

impl<G: Game> Solver<G> {
    /// A solver that searches the whole game, and remembers what it has solved. It suits games with
    /// up to about a million positions.
    ///
    /// A position is too large if its search would take over 128 MiB or 20 million moves. A command
    /// or a [`Tournament`](crate::Tournament) then stops with an error that names the position. A
    /// direct call of the solver's methods panics with the same message.
    pub const fn exhaustive() -> Self {
        Self::new(wins, best_move)
    }
}

thread_local! {
    /// The solved positions of each game, by the game's type.
    static TABLES: RefCell<HashMap<TypeId, Table>> = RefCell::default();
    /// Whether [`catch_too_large`] is waiting further up the stack.
    static IS_CAUGHT: Cell<bool> = const { Cell::new(false) };
}

fn best_move<G: Game>(position: &G, mover: Side) -> Option<G::Move> {
    let is_winning = |&chosen: &G::Move| {
        let mut after = position.clone();
        after.play(mover, chosen).is_ok() && !wins(&after, !mover)
    };
    position.moves(mover).find(is_winning).or_else(|| position.moves(mover).next())
}

fn wins<G: Game>(position: &G, mover: Side) -> bool {
    // The table is taken out while the game's own code runs, since that could call a solver too.
    let game = TypeId::of::<G>();
    let mut table = TABLES.with_borrow_mut(|tables| tables.remove(&game)).unwrap_or_default();

    let held_earlier_searches = table.bytes > 0;
    let mut verdict = table.search(position, mover);
    // Earlier searches may have filled the table, so a search that fails gets a second try alone.
    if verdict.is_none() && held_earlier_searches {
        table = Table::default();
        verdict = table.search(position, mover);
    }
    let Some(verdict) = verdict else { give_up(position) };
    TABLES.with_borrow_mut(|tables| tables.insert(game, table));
    verdict
}

/// A position as text, and the side to move. Text is used because a game need not be hashable.
type Key = (String, Side);

/// A transposition table: whether the side to move wins, for each position that has been solved.
#[derive(Default)]
struct Table {
    verdicts: HashMap<Key, bool>,
    /// Roughly how much memory the verdicts use.
    bytes: usize,
}

/// A position whose search is under way.
struct OpenPosition<G: Game> {
    position: G,
    key: Key,
    /// The moves that are not yet known to lose, the next one last.
    untried: Vec<G::Move>,
}

impl<G: Game> OpenPosition<G> {
    fn new(position: G, key: Key) -> Self {
        let mut untried: Vec<_> = position.moves(key.1).collect();
        untried.reverse();
        Self { position, key, untried }
    }

    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.key.0.len() + self.untried.capacity() * size_of::<G::Move>()
    }
}

impl Table {
    /// Whether `mover` wins, or `None` if finding out would pass a limit. The search is depth first,
    /// with a stack of its own, since a game can be longer than a thread's stack is deep.
    fn search<G: Game>(&mut self, start: &G, mover: Side) -> Option<bool> {
        let key = (start.to_string(), mover);
        if let Some(&verdict) = self.verdicts.get(&key) {
            return Some(verdict);
        }
        let mut stack = vec![OpenPosition::new(start.clone(), key)];
        let mut stack_bytes = stack[0].bytes();
        for _ in 0..MAX_MOVES {
            if self.bytes + stack_bytes > MAX_BYTES {
                return None;
            }

            let open = stack.last_mut()?;
            let side = open.key.1;
            let mut mover_wins = false;
            if let Some(&chosen) = open.untried.last() {
                let mut after = open.position.clone();
                after.play(side, chosen).expect("`Game::play` takes every move of `Game::moves`");
                let key = (after.to_string(), !side);
                match self.verdicts.get(&key) {
                    Some(false) => mover_wins = true,
                    Some(true) => {
                        open.untried.pop();
                        continue;
                    }
                    None => {
                        // This move is looked up again once the position after it is solved.
                        stack_bytes += stack.push_mut(OpenPosition::new(after, key)).bytes();
                        continue;
                    }
                }
            }

            // Either a winning move was found, or every move has been seen to lose.
            let solved = stack.pop()?;
            stack_bytes -= solved.bytes();
            self.bytes += ENTRY_BYTES + solved.key.0.len();
            self.verdicts.insert(solved.key, mover_wins);
            if stack.is_empty() {
                return Some(mover_wins);
            }
        }
        None
    }
}

/// The panic payload of a search that has passed a limit.
struct TooLarge(Error);

/// Unwinds to [`catch_too_large`], or panics if no call of it is waiting.
fn give_up<G: Game>(position: &G) -> ! {
    let message = format!(
        "the position {} is too large for the exhaustive solver of {}\n\
         use smaller positions, or give the game a solver of its own",
        shortened(&position.to_string(), 60),
        G::NAME
    );
    assert!(IS_CAUGHT.get(), "{message}");
    // Unlike a panic, this prints nothing.
    panic::resume_unwind(Box::new(TooLarge(Error::new(ErrorKind::Stopped, message))))
}

/// Does the work, or returns the error of a search in it that grew too large.
pub fn catch_too_large<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    let was_caught = IS_CAUGHT.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CAUGHT.set(was_caught);
    outcome.map_err(|payload| match payload.downcast::<TooLarge>() {
        Ok(too_large) => too_large.0,
        Err(other) => panic::resume_unwind(other),
    })
}

/// Resumes unwinding if a caught payload is from a search that grew too large. That is not the
/// strategy's fault, so it must not become a forfeit.
pub fn pass_on_if_too_large(payload: Box<dyn Any + Send>) {
    if payload.is::<TooLarge>() {
        panic::resume_unwind(payload);
    }
}
