//! The options of `play`.

use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rand::TryRng;
use rand::rngs::SysRng;

use super::session::{Answers, Session};
use crate::cli::exit::Exit;
use crate::cli::options::TimeArgs;
use crate::cli::{terminal, values};
use crate::error::refuse;
use crate::referee::{DealFilter, Deals};
use crate::strategies::Factory;
use crate::strategies::Roster;
use crate::text::escape_controls;
use crate::text::numbers::Sizes;
use crate::tournament::DealOptions;
use crate::{Dice, Game, Side};

/// Play against the computer
///
/// It asks for whatever the options leave open. Type `hint` or `quit` at any move.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet play
  gauntlet play elephants --side rhinos --second --opponent smart")]
pub struct PlayCommand {
    /// {games}
    #[arg(default_value = "nim")]
    pub game: String,

    /// Your name
    #[arg(long)]
    name: Option<String>,

    /// Move first in every game
    #[arg(long, conflicts_with = "second")]
    first: bool,

    /// Move second in every game
    #[arg(long)]
    second: bool,

    /// smart, stupid or any other player
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<String>,

    /// Your side: left (the elephants) or right (the rhinos)
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideName>,

    /// Marbles or cells, drawn evenly [default: nim 10..100, elephants what fits the terminal]
    #[arg(long, value_name = "A..B", value_parser = values::sizes, allow_hyphen_values = true)]
    size: Option<Sizes>,

    /// The same seed gives the same deals [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = values::whole_number, allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    time: TimeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum SideName {
    #[value(alias = "elephants", alias = "l")]
    Left,
    #[value(alias = "rhinos", alias = "r")]
    Right,
}

impl PlayCommand {
    /// Checks the options, and begins the dialogue.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let seed = match self.seed {
            Some(seed) => seed,
            None => SysRng.try_next_u64()?,
        };
        let deals = self.deals::<G>()?;
        let computer = |word| self.computer(roster, word);
        let answers = Answers {
            name: self.name.as_deref().map(|name| escape_controls(name.trim())),
            goes_first: if self.first || self.second { Some(self.first) } else { None },
            opponent: self.opponent.as_deref().map(computer).transpose()?,
            side: self.side.map(|side| match side {
                SideName::Left => Side::Left,
                SideName::Right => Side::Right,
            }),
        };
        let smart = computer("smart")?;
        let stupid = computer("stupid")?;
        Session { view: G::VIEW, deals, keys: Dice::new(seed), smart, stupid, answers }.run()?;
        Ok(Exit::Done)
    }

    /// Chooses the deals. A game that has sizes for a person is dealt only contested starts.
    fn deals<G: Game>(&self) -> Result<Arc<Deals<G>>> {
        let mut options =
            DealOptions { sizes: Vec::from_iter(self.size), ..DealOptions::default() };
        // This comes first in any case, so that an invalid `--size` gets its usual message.
        let ordinary = options.single::<G>()?;
        let Some(sizes) = G::VIEW.sizes_for_person(terminal::width()) else {
            return Ok(ordinary.deals);
        };

        options.kind = Some(DealFilter::Contested);
        options.sizes = vec![self.size.unwrap_or(sizes)];
        let Ok(contested) = options.single::<G>() else {
            refuse!("no start of that size is a fair fight\ntry a larger --size")
        };
        Ok(contested.deals)
    }

    /// Finds the opponent that `word` names. `smart` means the strongest strategy that the game
    /// has.
    fn computer<G: Game>(&self, roster: &Roster<G>, word: &str) -> Result<Factory<G>> {
        let word = if word.eq_ignore_ascii_case("smart") {
            let strongest_first = ["smart", "perfect", "mcts", "random"];
            strongest_first.into_iter().find(|name| roster.find(name).is_some()).unwrap_or(word)
        } else {
            word
        };
        Ok(self.time.finder().find(roster, word)?.factory)
    }
}
