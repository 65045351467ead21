//! Makes a strategy a program.
//!
//! By default it speaks the protocol. A referee that has built the program itself asks for a dialect,
//! which differs in two ways:
//!
//! - Each reply starts with [`REPLY_MARK`], so that anything else on standard output is printing.
//! - Where moves are numbers, the program keeps the position of each open game in a numbered slot.
//!   A request starts with `+` or `=`, the slot and the seed. After `+` comes the position, and after
//!   `=` only the opponent's move. The reply is the move and the seed. Each of these numbers is
//!   written by [`to_letters`], without spaces.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use crate::game::{from_letters, to_letters};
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
    /// For each slot, the position after our latest move, and our side.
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
    #[inline(always)]
    fn answer(&mut self, requests: &mut &[u8]) {
        if self.marks_replies {
            self.replies.push(REPLY_MARK);
        }
        let length = match requests.first() {
            Some(b'=') => 1 + 3 * 8,
            _ => requests.iter().position(|&byte| byte == b'\n').unwrap_or_default(),
        };
        let (line, rest) = (&requests[..length], &requests[length + 1..]);
        *requests = rest;
        let answered = match line {
            [kind @ (b'+' | b'='), fields @ ..] => self.answer_in_slot(*kind == b'+', fields),
            _ => self.answer_plainly(line),
        };
        if let Err(reply) = answered {
            // A reply is one line, and the referee reads a tab as a line break.
            self.replies.extend(reply.replace(['\n', '\r'], "\t").bytes());
        }
        self.replies.push(b'\n');
    }

    /// Adds the move and the seed for a request of the protocol, or fails with what to reply instead.
    fn answer_plainly(&mut self, line: &[u8]) -> Result<(), String> {
        let words: Vec<&str> =
            str::from_utf8(line).unwrap_or_default().split_ascii_whitespace().collect();
        let [game, side, position, seed, ..] = words[..] else { return Err(misread()) };
        if game != G::NAME {
            let refusal = if self.marks_replies { "cannot-start" } else { "error" };
            return Err(format!("{refusal} it plays {}, not {game}", G::NAME));
        }
        let (position, side) = read_turn(side.as_bytes()[0], position.as_bytes())?;
        let chosen =
            choose(&mut self.strategy, &position, side, seed.parse().map_err(|_| misread())?)?;
        self.replies.extend(format!("{chosen} {seed}").bytes());
        Ok(())
    }

    /// The same for a request of the dialect, whose `fields` follow its first character.
    #[inline(always)]
    fn answer_in_slot(&mut self, is_new: bool, fields: &[u8]) -> Result<(), String> {
        let number = |place: usize| from_letters(*fields.as_chunks().0.get(place)?);
        let (slot, seed) = number(0).zip(number(1)).ok_or_else(misread)?;
        let slot = slot as usize;
        if is_new && let [side, position @ ..] = &fields[2 * 8..] {
            self.games.resize(self.games.len().max(slot + 1), None);
            self.games[slot] = Some(read_turn(*side, position)?);
        }
        let (position, side) =
            self.games.get_mut(slot).and_then(Option::as_mut).ok_or_else(misread)?;
        if !is_new {
            let last_move = number(2).and_then(G::numbered_move).ok_or_else(misread)?;
            position.play(!*side, last_move).map_err(|_| misread())?;
        }

        let chosen = choose(&mut self.strategy, position, *side, seed)?;
        // The referee says what is wrong with an illegal move, and that game goes no further.
        let _ = position.play(*side, chosen);
        let chosen = G::move_number(chosen).unwrap_or(u32::MAX);
        self.replies.extend_from_slice([to_letters(chosen), to_letters(seed)].as_flattened());
        Ok(())
    }
}

/// Reads a position, and the letter of the side to move.
fn read_turn<G: Game>(side: u8, position: &[u8]) -> Result<(G, Side), String> {
    let position = str::from_utf8(position).ok().and_then(|text| text.parse().ok());
    Ok((position.ok_or_else(misread)?, if side == b'L' { Side::Left } else { Side::Right }))
}

/// The strategy's move, or else the reply that says why it gave none.
#[inline(always)]
fn choose<G: Game>(
    strategy: &mut impl Strategy<G>,
    position: &G,
    side: Side,
    seed: u32,
) -> Result<G::Move, String> {
    let mut dice = Dice::new(seed.into());
    match panic::catch_unwind(AssertUnwindSafe(|| strategy.choose(position, side, &mut dice))) {
        Ok(choice) => choice.map_err(|why| format!("error {}", why.reason())),
        Err(_) => Err(format!("error {}", LAST_PANIC.take())),
    }
}

#[cold]
fn misread() -> String {
    "error it cannot read the request".into()
}
