//! The person at the keyboard, as one more strategy.

use super::dialogue::{Leave, ask};
use crate::cli::terminal::{say, wrapped};
use crate::game::view::View;
use crate::strategies::Fault;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// A strategy that asks the person until they type a legal move, so a person never forfeits.
pub struct Person<'a, G: Game> {
    pub view: &'a dyn View<G>,
    /// Why the person stopped the game, if they did.
    pub reason_for_leaving: Option<Leave>,
}

impl<G: Game> Strategy<G> for Person<'_, G> {
    fn choose(&mut self, position: &G, side: Side, _: &mut Dice) -> Choice<G::Move> {
        self.ask_for_move(position, side).map_err(|leave| {
            self.reason_for_leaving = Some(leave);
            NoMove::stop("the person left")
        })
    }
}

impl<G: Game> Person<'_, G> {
    fn ask_for_move(&self, position: &G, side: Side) -> Result<G::Move, Leave> {
        loop {
            let answer = ask(&self.view.question(position, side))?;
            if let Ok(chosen) = answer.parse()
                && Fault::unless_legal(position, side, chosen).is_ok()
            {
                return Ok(chosen);
            }
            let reply = match answer.to_lowercase().as_str() {
                "q" => return Err(Leave::Quit),
                "hint" | "h" | "?" => hint(position, side),
                _ => format!(
                    "That is not a legal move. Type {}, or hint, or quit.",
                    self.view.choices(position, side)
                ),
            };
            say(wrapped("", &reply))?;
        }
    }
}

fn hint<G: Game>(position: &G, side: Side) -> String {
    if let Some(solver) = G::SOLVER
        && let Some(best) = solver.best_move(position, side)
    {
        if solver.wins(position, side) {
            format!("Hint: {best} wins.")
        } else {
            format!("Hint: no move wins against best play. Try {best}, and hope.")
        }
    } else {
        "This game has no solver, so there is no hint.".into()
    }
}
