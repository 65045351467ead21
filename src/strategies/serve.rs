//! Makes a strategy a program.
//!
//! By default it speaks the protocol. A referee that has built the program itself asks for a dialect,
//! which differs in two ways:
//!
//! - Each reply starts with [`REPLY_MARK`], so that anything else on standard output is printing.
//! - The program keeps the position of each open game in a numbered slot. A request that starts with
//!   `+SLOT ` fills the slot. The game's later requests are `SLOT MOVE SEED`, with the opponent's move.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use crate::game::read_digits;
use crate::{Dice, Game, Side, Strategy};

/// The variable, and its value, by which the referee asks for the dialect.
pub const DIALECT: (&str, &str) = ("GAUNTLET_DIALECT", "1");
/// The ASCII record separator.
pub const REPLY_MARK: u8 = 0x1e;
const BUFFER_BYTES: usize = 256 << 10;

thread_local! {
    /// The place and the message of the latest panic on this thread.
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Answers the referee's requests with `strategy`, until the input ends. Return the result from `main`.
///
/// The dice of each move are seeded from its request. A panic forfeits one game.
///
/// ```no_run
/// use gauntlet::Nim;
///
/// fn main() -> std::process::ExitCode {
///     gauntlet::serve::<Nim>(gauntlet::strategies::Smart)
/// }
/// ```
pub fn serve<G: Game>(strategy: impl Strategy<G>) -> ExitCode {
    let usual_hook = panic::take_hook();
    let serving_thread = std::thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() != serving_thread {
            return usual_hook(panic);
        }
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or("no message");
        LAST_PANIC.set(format!("panicked{place}: {message}"));
    }));

    let marks_replies = std::env::var(DIALECT.0).is_ok_and(|value| value == DIALECT.1);
    let mut server = Server { strategy, marks_replies, games: Vec::new(), replies: Vec::new() };
    match server.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

struct Server<G, S> {
    strategy: S,
    marks_replies: bool,
    /// The position after our latest move, and our side: first for a request without a slot, and then
    /// for each slot.
    games: Vec<Option<(G, Side)>>,
    /// The replies that have not been sent yet.
    replies: Vec<u8>,
}

impl<G: Game, S: Strategy<G>> Server<G, S> {
    /// Reads as many requests as are waiting, and sends their replies together.
    fn run(&mut self) -> io::Result<()> {
        let mut input = vec![0; BUFFER_BYTES];
        let mut held = 0;
        loop {
            if held == input.len() {
                input.resize(2 * held, 0);
            }
            let received = io::stdin().read(&mut input[held..])?;
            if received == 0 {
                return Ok(());
            }
            held += received;
            let whole =
                input[..held].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            let mut rest = &input[..whole];
            while !rest.is_empty() {
                self.answer(&mut rest);
            }
            input.copy_within(whole..held, 0);
            held -= whole;

            let mut output = io::stdout().lock();
            output.write_all(&self.replies)?;
            output.flush()?;
            self.replies.clear();
        }
    }

    /// Takes the first line off `requests`, and adds its reply.
    #[inline]
    fn answer(&mut self, requests: &mut &[u8]) {
        if self.marks_replies {
            self.replies.push(REPLY_MARK);
        }
        let mut words = Words { rest: requests, is_line_over: false };
        if let Err(reply) = self.add_move(&mut words) {
            // A reply is one line, and the referee reads a tab as a line break.
            self.replies.extend(reply.replace(['\n', '\r'], "\t").bytes());
        }
        self.replies.push(b'\n');
        // A later version may add fields.
        while words.next().is_some() {}
        *requests = words.rest;
    }

    /// Adds the move and the seed to the reply, or fails with what to reply instead.
    #[inline]
    fn add_move(&mut self, words: &mut Words) -> Result<(), String> {
        let first = words.next().unwrap_or_default();
        let slot = match read_digits(first) {
            Some(slot) => self.follow(slot as usize + 1, words).ok_or_else(misread)?,
            None => self.begin(first, words)?,
        };
        let seed = words.next().unwrap_or_default().trim_ascii_end();
        let mut dice = Dice::new(read_digits(seed).ok_or_else(misread)?.into());
        let (position, side) = self.games[slot].as_mut().expect("the slot has been filled");

        let choose = AssertUnwindSafe(|| self.strategy.choose(position, *side, &mut dice));
        let chosen = match panic::catch_unwind(choose) {
            Ok(choice) => choice.map_err(|why| format!("error {}", why.reason()))?,
            Err(_) => return Err(format!("error {}", LAST_PANIC.take())),
        };
        // The referee says what is wrong with an illegal move, and that game goes no further.
        let _ = position.play(*side, chosen);
        G::write_move(chosen, &mut self.replies);
        self.replies.push(b' ');
        self.replies.extend_from_slice(seed);
        Ok(())
    }

    /// Makes the opponent's move in a slot, and returns the slot.
    #[inline]
    fn follow(&mut self, slot: usize, words: &mut Words) -> Option<usize> {
        let (position, side) = self.games.get_mut(slot)?.as_mut()?;
        position.play(!*side, G::read_move(words.next()?)?).ok()?;
        Some(slot)
    }

    /// Reads a whole position into its slot, and returns the slot. `first` is the request's first word.
    fn begin(&mut self, first: &[u8], words: &mut Words) -> Result<usize, String> {
        let (slot, game) = match first.strip_prefix(b"+").and_then(read_digits) {
            Some(slot) => (slot as usize + 1, words.next().unwrap_or_default()),
            None => (0, first),
        };
        if game != G::NAME.as_bytes() {
            let refusal = if self.marks_replies { "cannot-start" } else { "error" };
            return Err(format!("{refusal} it plays {}, not {}", G::NAME, game.escape_ascii()));
        }
        let side = if words.next() == Some(b"L") { Side::Left } else { Side::Right };
        let text = words.next().and_then(|text| str::from_utf8(text).ok());
        let position = text.and_then(|text| text.parse().ok()).ok_or_else(misread)?;
        if self.games.len() <= slot {
            self.games.resize(slot + 1, None);
        }
        self.games[slot] = Some((position, side));
        Ok(slot)
    }
}

fn misread() -> String {
    "error it cannot read the request".into()
}

/// The words of the first of some whole lines.
struct Words<'a> {
    rest: &'a [u8],
    is_line_over: bool,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        if self.is_line_over {
            return None;
        }
        let end = self.rest.iter().position(|&byte| byte == b' ' || byte == b'\n')?;
        let word = &self.rest[..end];
        self.is_line_over = self.rest[end] == b'\n';
        self.rest = &self.rest[end + 1..];
        Some(word)
    }
}
