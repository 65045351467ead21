//! A solver for any small game, by memoised search.
//!
//! [`Solver::wins`] cannot return an error, so a search that cannot finish unwinds instead. The
//! referee and the command line catch that with [`catch_unsolvable`].

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};

use crate::{Game, Side, Solver};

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
    /// The search fails if it would take over 128 MiB or 20 million moves, if a position does not
    /// read back as written, or if a position can come round again. A command or a
    /// [`Tournament`](crate::Tournament) then stops with an error that names the cause. A direct call
    /// of the solver's methods panics with the same message.
    pub const fn exhaustive() -> Self {
        Self::new(wins, best_move)
    }
}

thread_local! {
    /// The solved positions of each game, by the game's type.
    static TABLES: RefCell<HashMap<TypeId, Table>> = RefCell::default();
    /// Whether [`catch_unsolvable`] is waiting further up the stack.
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
    if matches!(verdict, Err(Obstacle::TooLarge)) && held_earlier_searches {
        table = Table::default();
        verdict = table.search(position, mover);
    }
    let verdict = verdict.unwrap_or_else(|obstacle| give_up(position, obstacle));
    TABLES.with_borrow_mut(|tables| tables.insert(game, table));
    verdict
}

/// A position as text, and the side to move. Text is used because a game need not be hashable.
type Key = (String, Side);

/// Why a search cannot finish.
enum Obstacle {
    TooLarge,
    /// This text does not read back as the position that wrote it.
    Misread(String),
    /// The position with this text can be reached from itself.
    Cycle(String),
}

/// The key of a position. Fails unless the text holds all of the position, since two positions
/// with one key would get one verdict.
fn key_of<G: Game>(position: &G, mover: Side) -> Result<Key, Obstacle> {
    let text = position.to_string();
    if text.parse::<G>().is_ok_and(|read| read == *position) {
        Ok((text, mover))
    } else {
        Err(Obstacle::Misread(text))
    }
}

/// A transposition table: whether the side to move wins, for each position that has been solved.
#[derive(Default)]
struct Table {
    /// The verdict is `None` while the position is being searched.
    verdicts: HashMap<Key, Option<bool>>,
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
        2 * (ENTRY_BYTES + self.key.0.len()) + self.untried.capacity() * size_of::<G::Move>()
    }
}

impl Table {
    /// Whether `mover` wins. The search is depth first, with a stack of its own, since a game can be
    /// longer than a thread's stack is deep. After an error the table is of no further use.
    fn search<G: Game>(&mut self, start: &G, mover: Side) -> Result<bool, Obstacle> {
        let key = key_of(start, mover)?;
        if let Some(&Some(verdict)) = self.verdicts.get(&key) {
            return Ok(verdict);
        }
        self.verdicts.insert(key.clone(), None);
        let mut stack = vec![OpenPosition::new(start.clone(), key)];
        let mut stack_bytes = stack[0].bytes();
        for _ in 0..MAX_MOVES {
            if self.bytes + stack_bytes > MAX_BYTES {
                break;
            }

            let open = stack.last_mut().expect("the start is still open");
            let side = open.key.1;
            let mut mover_wins = false;
            if let Some(&chosen) = open.untried.last() {
                let mut after = open.position.clone();
                after.play(side, chosen).expect("`Game::play` takes every move of `Game::moves`");
                let key = key_of(&after, !side)?;
                match self.verdicts.get(&key) {
                    Some(None) => return Err(Obstacle::Cycle(key.0)),
                    Some(Some(false)) => mover_wins = true,
                    Some(Some(true)) => {
                        open.untried.pop();
                        continue;
                    }
                    None => {
                        self.verdicts.insert(key.clone(), None);
                        // This move is looked up again once the position after it is solved.
                        stack_bytes += stack.push_mut(OpenPosition::new(after, key)).bytes();
                        continue;
                    }
                }
            }

            // Either a winning move was found, or every move has been seen to lose.
            let solved = stack.pop().expect("the start is still open");
            stack_bytes -= solved.bytes();
            self.bytes += ENTRY_BYTES + solved.key.0.len();
            self.verdicts.insert(solved.key, Some(mover_wins));
            if stack.is_empty() {
                return Ok(mover_wins);
            }
        }
        Err(Obstacle::TooLarge)
    }
}

/// Why a search cannot finish. It is the payload with which that search unwinds.
#[derive(Debug)]
pub struct Unsolvable(pub String);

/// Unwinds to [`catch_unsolvable`], or panics if no call of it is waiting.
fn give_up<G: Game>(start: &G, obstacle: Obstacle) -> ! {
    let game = G::NAME;
    let message = match obstacle {
        Obstacle::TooLarge => format!(
            "the position {:.60} is too large for the exhaustive solver of {game}\n\
             use smaller positions, or give the game a solver of its own; and check that every \
             game must end",
            start.to_string()
        ),
        Obstacle::Misread(text) => format!(
            "a position of {game} is written as {text:.60}, and that does not read back as the same position\n\
             positions must read back as written: put all of the state in `Display` and `FromStr`"
        ),
        Obstacle::Cycle(text) => format!(
            "in {game} the position {text:.60} can come round again, with the same side to move\n\
             every game must end: forbid a repetition, or count the moves that are left"
        ),
    };
    assert!(IS_CAUGHT.get(), "{message}");
    // Unlike a panic, this prints nothing.
    panic::resume_unwind(Box::new(Unsolvable(message)))
}

/// Does the work, or returns the error of a search in it that could not finish.
pub fn catch_unsolvable<T>(work: impl FnOnce() -> T) -> Result<T, Unsolvable> {
    let was_caught = IS_CAUGHT.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CAUGHT.set(was_caught);
    outcome.map_err(|payload| match payload.downcast::<Unsolvable>() {
        Ok(unsolvable) => *unsolvable,
        Err(other) => panic::resume_unwind(other),
    })
}

/// Resumes unwinding if a caught payload is from a search that could not finish. That is not the
/// strategy's fault, so it must not become a forfeit.
pub fn pass_on_if_unsolvable(payload: Box<dyn Any + Send>) {
    if payload.is::<Unsolvable>() {
        panic::resume_unwind(payload);
    }
}
