//! Tests the helpers: the static methods that the course asks for.

use std::time::Instant;

use crate::analysis::check::shrink;
use crate::classroom::rubric::Helper;
use crate::program::{Budget, Client};
use crate::strategies::{Cause, Fault, Halt};
use crate::text::shortened;
use crate::tournament::examination::split_halt;
use crate::{Density, Dice, Elephants, Game, Side};

const SMALL_CELLS: usize = 6;
const LONG_SIZES: [usize; 12] = [9, 12, 16, 20, 33, 63, 64, 65, 128, 129, 257, 500];

/// What a method did wrong.
pub struct Mistake {
    pub text: String,
    pub is_timeout: bool,
}

impl Mistake {
    fn wrong(text: String) -> Self {
        Self { text, is_timeout: false }
    }
}

/// How to compute a helper's right answers.
enum Truth {
    /// The helper takes an index, and says something about that cell.
    AtCell(fn(&Elephants, usize) -> bool),
    /// The helper lists the animals of this side that can move.
    Movable(Side),
}

impl Helper {
    /// Tests the student's method, and returns its mistake on the smallest board that shows one.
    pub fn mistake(self, client: &mut Client, budget: &Budget) -> Result<Option<Mistake>, Halt> {
        if let Some(near_match) = self.missing(client)? {
            let (result, index) =
                if self.takes_index() { ("boolean", ", int") } else { ("ArrayList<Integer>", "") };
            let name = self.name();
            let text = format!(
                "There is no static {result} {name}(ElephantsAndRhinos{index}).\n{near_match}"
            );
            return Ok(Some(Mistake::wrong(text.trim_end().into())));
        }
        for mut board in boards() {
            if budget.is_spent() {
                let text = format!("It did not get through the boards within {:?}.", budget.limit);
                return Ok(Some(Mistake { text, is_timeout: true }));
            }
            let Some(mut mistake) = self.try_on(&board, client)? else { continue };
            if board.size() > SMALL_CELLS {
                let probe = |simpler: &Elephants| self.try_on(simpler, client);
                (board, mistake) = shrink((board, mistake), Instant::now() + budget.limit, probe)?;
            }
            let text =
                format!("On the board `{}` it {}", shortened(&board.to_string(), 70), mistake.text);
            return Ok(Some(Mistake { text, ..mistake }));
        }
        Ok(None)
    }

    fn truth(self) -> Truth {
        match self {
            Self::HasElephantAt => Truth::AtCell(Elephants::has_elephant_at),
            Self::HasRhinoAt => Truth::AtCell(Elephants::has_rhino_at),
            Self::HasPachydermAt => Truth::AtCell(Elephants::has_animal_at),
            Self::PachydermCanMove => Truth::AtCell(Elephants::can_move_at),
            Self::MoveableElephants => Truth::Movable(Side::Left),
            Self::MoveableRhinos => Truth::Movable(Side::Right),
        }
    }

    fn takes_index(self) -> bool {
        matches!(self.truth(), Truth::AtCell(_))
    }

    /// The start of a request to the Java bridge. If no board follows, the bridge only says whether
    /// the method exists.
    fn request(self) -> String {
        let form = if self.takes_index() { "cells" } else { "list" };
        format!("{form} {}", self.name())
    }

    /// Returns `None` if the method exists. Otherwise returns a sentence about a similar method,
    /// which is empty if there is none.
    fn missing(self, client: &mut Client) -> Result<Option<String>, Halt> {
        let reply = split_halt(client.ask(&(self.request() + "\n")))?.unwrap_or_default();
        Ok(reply.strip_prefix("missing").map(|near_match| near_match.trim().into()))
    }

    fn try_on(self, board: &Elephants, client: &mut Client) -> Result<Option<Mistake>, Halt> {
        if !client.is_running() {
            // The first request gets extra time for the JVM to start. Spend it on a lookup, so that
            // an endless loop in the helper gets only the time of one move.
            self.missing(client)?;
        }
        Ok(match split_halt(client.ask(&format!("{} {board}\n", self.request())))? {
            Ok(reply) => self.truth().mistake_in(&reply, board).map(Mistake::wrong),
            Err(Fault { cause, message, .. }) => {
                Some(Mistake { text: message, is_timeout: cause == Cause::Timeout })
            }
        })
    }
}

impl Truth {
    /// Describes the first mistake in `reply`. A reply is in brackets, and holds either `t` or `f`
    /// for each cell, or a sorted list.
    fn mistake_in(self, reply: &str, board: &Elephants) -> Option<String> {
        match self {
            Self::AtCell(holds) => {
                let letter = |cell| if holds(board, cell) { b't' } else { b'f' };
                let is_wrong =
                    |&cell: &usize| reply.as_bytes().get(cell + 1) != Some(&letter(cell));
                let cell = (0..board.size()).find(is_wrong)?;
                let right = holds(board, cell);
                Some(format!("returned {} at index {cell}, but the answer is {right}.", !right))
            }
            Self::Movable(side) => {
                let expected = format!("{:?}", Vec::from_iter(board.moves(side)));
                (reply != expected).then(|| {
                    format!("returned {}, but the answer is {expected}.", shortened(reply, 70))
                })
            }
        }
    }
}

/// Every small board from the empty one up, and then some long ones.
fn boards() -> impl Iterator<Item = Elephants> {
    let (mut dice, half) = (Dice::new(0), Density::new(0.5).unwrap_or_default());
    let mut deal = |size| Elephants::deal(size, half, &mut dice);
    let small = Elephants::small_positions().take_while(|board| board.size() <= SMALL_CELLS);
    std::iter::once(deal(0)).chain(small).chain(LONG_SIZES.map(deal))
}
