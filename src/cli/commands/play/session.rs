//! Game after game between a person and the computer, with the score.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use console::style;

use super::dialogue::{Leave, ask, choose};
use super::narrator::Narrator;
use super::person::Person;
use crate::cancel::Cancel;
use crate::cli::incidents;
use crate::cli::terminal::{self, say};
use crate::platform::host;
use crate::referee::{Deals, PanicGuard, play_game};
use crate::stats::Role;
use crate::strategy::Factory;
use crate::views::View;
use crate::{Dice, Game, Side};

const PERSON: Role = Role::Player;
const COMPUTER: Role = Role::Opponent;

/// The questions that options have answered ahead.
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
    /// Keys the dice of each deal and game.
    pub keys: Dice,
    pub smart: Factory<G>,
    pub stupid: Factory<G>,
    pub answers: Answers<G>,
}

/// By role. An interrupt reads it from another thread.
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
        let name = self.answers.name.take().map_or_else(|| ask("What is your name?"), Ok)?;
        let name = match &*name.to_lowercase() {
            "" => "Player".into(),
            "computer" => format!("{name} (you)"),
            _ => name,
        };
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

    fn goes_first(&self) -> Result<bool, Leave> {
        let options: [(_, &[_]); 2] = [(true, &["first", "1st"]), (false, &["second", "2nd"])];
        self.answers.goes_first.map_or_else(|| choose("Do you go first or second?", options), Ok)
    }

    fn computer(&self) -> Result<&Factory<G>, Leave> {
        let options: [(_, &[_]); 2] = [(&self.smart, &["smart"]), (&self.stupid, &["stupid"])];
        let question = "Does the computer play smart or stupid?";
        self.answers.opponent.as_ref().map_or_else(|| choose(question, options), Ok)
    }

    fn side(&self) -> Result<Side, Leave> {
        match (self.answers.side, self.view.sides()) {
            (None, Some([left, right])) => choose(
                &format!("Do you play {left} or {right}?"),
                [(Side::Left, &[left, "left"]), (Side::Right, &[right, "right"])],
            ),
            (side, _) => Ok(side.unwrap_or(Side::Left)),
        }
    }

    /// Agrees on the terms, plays a game, and returns its winner.
    fn play_once(&mut self, names: &[String; 2]) -> Result<Role, Leave> {
        let goes_first = self.goes_first()?;
        let mut computer = PanicGuard::new(self.computer()?, &Cancel::default());
        let side = self.side()?;
        let first_mover = if goes_first { side } else { !side };
        let who = |mover| if mover == side { PERSON } else { COMPUTER };

        let [deal_dice, dice] = [(); 2].map(|()| Dice::new(self.keys.bits()));
        let mut position = self.deals.start(0, deal_dice);
        let seated = Side::BOTH.map(|side| &*names[who(side)]);
        let mut narrator = Narrator { view: self.view, names: seated, printed: Ok(()) };
        narrator.show(&format!("\n{}", self.view.opening(&position)), &position)?;

        let mut person = Person { view: self.view, left: None };
        let (own, other) = ((&mut person, dice.clone()), (&mut computer, dice));
        let ending = match side {
            Side::Left => play_game(&mut position, first_mover, own, other, false, &mut narrator),
            Side::Right => play_game(&mut position, first_mover, other, own, false, &mut narrator),
        };
        narrator.printed?;
        let loser = ending.loser();
        match ending.into_fault() {
            Ok(None) => say(format_args!("{} {}", names[who(loser)], self.view.defeat()))?,
            Ok(Some(fault)) => {
                let message = incidents::describe(loser, &position.to_string(), &fault);
                say(format_args!("{} forfeits:\n{message}", names[who(loser)]))?;
            }
            Err(halt) => return Err(person.left.unwrap_or(anyhow!("the opponent: {halt}").into())),
        }
        Ok(who(!loser))
    }
}
