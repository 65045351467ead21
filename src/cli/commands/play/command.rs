//! The options of `play`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use rand::TryRng;
use rand::rngs::SysRng;

use super::session::{Answers, Session};
use crate::cli::exit::Exit;
use crate::cli::options::TimeArgs;
use crate::cli::{terminal, values};
use crate::error::refuse;
use crate::numbers::Sizes;
use crate::run::{DealOptions, Finder};
use crate::strategies::Roster;
use crate::strategy::Factory;
use crate::text::escape_controls;
use crate::views::view;
use crate::{Dice, Game, Side};

/// Play against the computer
///
/// It asks for whatever the options leave open. Type `hint` or `quit` at any move.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet play
  gauntlet play elephants --side rhinos --second --opponent smart")]
pub struct Play {
    /// nim or elephants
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

impl Play {
    /// Checks the options, and begins the dialogue.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let seed = self.seed.map_or_else(|| SysRng.try_next_u64(), Ok)?;
        let mut options =
            DealOptions { sizes: Vec::from_iter(self.size), ..DealOptions::default() };
        options.single::<G>()?;
        view::<G>().deal_for_person(&mut options, terminal::width());
        let deals = match options.single::<G>() {
            Err(_) if options.kind.is_some() => {
                refuse!("no start of that size is a fair fight\ntry a larger --size")
            }
            deals => deals?.deals,
        };
        let computer = |word| self.computer(roster, word);
        let answers = Answers {
            name: self.name.as_deref().map(|name| escape_controls(name.trim())),
            goes_first: (self.first || self.second).then_some(self.first),
            opponent: self.opponent.as_deref().map(computer).transpose()?,
            side: self.side.map(|side| Side::BOTH[side as usize]),
        };
        let (smart, stupid) = (computer("smart")?, computer("stupid")?);
        Session { view: view(), deals, keys: Dice::new(seed), smart, stupid, answers }.run()?;
        Ok(Exit::Done)
    }

    /// In every game, `smart` is the best that there is.
    fn computer<G: Game>(&self, roster: &Roster<G>, word: &str) -> Result<Factory<G>> {
        let best = ["smart", "perfect", "mcts", "random"]
            .into_iter()
            .find(|name| roster.find(name).is_some());
        let word = best.filter(|_| word.eq_ignore_ascii_case("smart")).unwrap_or(word);
        Ok(Finder::new(self.time.limits()).find(roster, word)?.factory)
    }
}
