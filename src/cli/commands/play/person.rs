//! The person at the keyboard, as one more strategy.

use super::dialogue::{Leave, ask};
use crate::cli::terminal::{say, wrapped};
use crate::failure::Fault;
use crate::views::View;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// Asks until it gets a legal move, so a person never forfeits.
pub struct Person<'a, G: Game> {
    pub view: &'a dyn View<G>,
    /// Why the person stopped the game, if they did.
    pub left: Option<Leave>,
}

impl<G: Game> Strategy<G> for Person<'_, G> {
    fn choose(&mut self, position: &G, side: Side, _: &mut Dice) -> Choice<G::Move> {
        self.ask_for_move(position, side).map_err(|leave| {
            self.left = Some(leave);
            NoMove::stop("the person left")
        })
    }
}

impl<G: Game> Person<'_, G> {
    fn ask_for_move(&self, position: &G, side: Side) -> Result<G::Move, Leave> {
        loop {
            let answer = ask(&self.view.question(position, side))?;
            let if_legal = |chosen| Fault::unless_legal(position, side, chosen).ok();
            let reply = match (answer.parse().ok().and_then(if_legal), &*answer.to_lowercase()) {
                (Some(chosen), _) => return Ok(chosen),
                (_, "q") => return Err(Leave::Quit),
                (_, "hint" | "h" | "?") => hint(position, side),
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
    let advice = G::SOLVER
        .and_then(|solver| Some((solver.wins(position, side), solver.best_move(position, side)?)));
    match advice {
        Some((true, best)) => format!("Hint: {best} wins."),
        Some((false, best)) => {
            format!("Hint: no move wins against best play. Try {best}, and hope.")
        }
        None => "This game has no solver, so there is no hint.".into(),
    }
}
