//! Game after game between a person and the computer, with the score.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use console::style;

use super::dialogue::{Leave, ask, choose};
use super::narrator::Narrator;
use super::person::Person;
use crate::cli::forfeits;
use crate::cli::terminal::{self, say};
use crate::game::view::View;
use crate::platform::host;
use crate::referee::{Deals, PanicGuard, play_game};
use crate::results::stats::Role;
use crate::strategies::Cancel;
use crate::strategies::Factory;
use crate::{Dice, Game, Side};

const PERSON: Role = Role::Player;
const COMPUTER: Role = Role::Opponent;

/// The answers that were given as options. The session asks the person for each that is `None`.
pub struct Answers<G: Game> {
    pub name: Option<String>,
    pub goes_first: Option<bool>,
    pub opponent: Option<Factory<G>>,
    pub side: Option<Side>,
}

/// What stays the same from game to game.
pub struct Session<'a, G: Game> {
    pub view: &'a dyn View<G>,
    pub deals: Arc<Deals<G>>,
    /// Generates the key for the dice of each deal and each game.
    pub keys: Dice,
    pub smart: Factory<G>,
    pub stupid: Factory<G>,
    pub answers: Answers<G>,
}

/// The names and wins, indexed by role. The wins are atomic because the interrupt handler prints
/// them from another thread.
struct Scoreboard {
    names: [String; 2],
    wins: [AtomicU64; 2],
}

impl Scoreboard {
    fn line(&self) -> String {
        let entry = |who: Role| format!("{} {}", self.names[who], self.wins[who].load(Relaxed));
        format!("Score: {}, {}.", entry(PERSON), entry(COMPUTER))
    }
}

impl<G: Game> Session<'_, G> {
    /// Plays until the person has had enough.
    pub fn run(mut self) -> Result<()> {
        match self.play_until_done() {
            Ok(()) | Err(Leave::Quit) => Ok(say("Goodbye.")?),
            Err(Leave::Error(error)) => Err(error),
        }
    }

    fn play_until_done(&mut self) -> Result<(), Leave> {
        say(format_args!("{}: {}.", style(G::NAME).bold(), G::SUMMARY))?;
        say("Type hint or quit at any move.\n")?;
        let name = self.name()?;
        let score =
            Arc::new(Scoreboard { names: [name, "Computer".into()], wins: Default::default() });
        let last_score = Arc::clone(&score);
        host::set_exit_message(move || {
            terminal::aside(format_args!("\n{} Goodbye.", last_score.line()))
        });

        loop {
            let winner = self.play_once(&score.names)?;
            score.wins[winner].fetch_add(1, Relaxed);
            say(style(format!("{} wins!", score.names[winner])).bold())?;
            say(format_args!("{}\n", score.line()))?;
            let (yes, no) = (["yes", "yeah", "ok"], ["no", "nope"]);
            if !choose("Play again (yes or no)?", [(true, &yes), (false, &no)])? {
                return Ok(());
            }
        }
    }

    /// The person's name for the scoreboard, where it must differ from the computer's.
    fn name(&mut self) -> Result<String, Leave> {
        let name = match self.answers.name.take() {
            Some(name) => name,
            None => ask("What is your name?")?,
        };
        Ok(match name.to_lowercase().as_str() {
            "" => "Player".into(),
            "computer" => format!("{name} (you)"),
            _ => name,
        })
    }

    fn goes_first(&self) -> Result<bool, Leave> {
        if let Some(goes_first) = self.answers.goes_first {
            return Ok(goes_first);
        }
        let options: [(_, &[_]); 2] = [(true, &["first", "1st"]), (false, &["second", "2nd"])];
        choose("Do you go first or second?", options)
    }

    fn computer(&self) -> Result<&Factory<G>, Leave> {
        if let Some(opponent) = &self.answers.opponent {
            return Ok(opponent);
        }
        let options: [(_, &[_]); 2] = [(&self.smart, &["smart"]), (&self.stupid, &["stupid"])];
        choose("Does the computer play smart or stupid?", options)
    }

    fn side(&self) -> Result<Side, Leave> {
        if let Some(side) = self.answers.side {
            return Ok(side);
        }
        // In a game whose sides are alike, there is nothing to ask.
        let Some([left, right]) = self.view.sides() else { return Ok(Side::Left) };
        choose(
            &format!("Do you play {left} or {right}?"),
            [(Side::Left, &[left, "left"]), (Side::Right, &[right, "right"])],
        )
    }

    /// Asks for any choices that the options left open, plays one game, and returns its winner.
    fn play_once(&mut self, names: &[String; 2]) -> Result<Role, Leave> {
        let goes_first = self.goes_first()?;
        let mut computer = PanicGuard::new(self.computer()?, &Cancel::default());
        let side = self.side()?;
        let first_mover = if goes_first { side } else { !side };
        let who = |mover| if mover == side { PERSON } else { COMPUTER };

        let deal_dice = Dice::new(self.keys.bits());
        let dice = Dice::new(self.keys.bits());
        let mut position = self.deals.start(0, deal_dice);
        let seated = Side::BOTH.map(|side| &*names[who(side)]);
        let mut narrator = Narrator { view: self.view, names: seated, printed: Ok(()) };
        narrator.show(&format!("\n{}", self.view.opening(&position)), &position)?;

        let mut person = Person { view: self.view, reason_for_leaving: None };
        let own = (&mut person, dice.clone());
        let other = (&mut computer, dice);
        let ending = match side {
            Side::Left => play_game(&mut position, first_mover, own, other, false, &mut narrator),
            Side::Right => play_game(&mut position, first_mover, other, own, false, &mut narrator),
        };
        narrator.printed?;

        let loser = ending.loser();
        match ending.into_fault() {
            Ok(None) => say(format_args!("{} {}", names[who(loser)], self.view.defeat()))?,
            Ok(Some(fault)) => {
                let message = forfeits::describe(loser, &position.to_string(), &fault);
                say(format_args!("{} forfeits:\n{message}", names[who(loser)]))?;
            }
            Err(halt) => {
                // Unless the person left, it was the opponent that stopped the game.
                let opponent_halted = || Leave::Error(anyhow!("the opponent: {halt}"));
                return Err(person.reason_for_leaving.unwrap_or_else(opponent_halted));
            }
        }
        Ok(who(!loser))
    }
}
