//! `gauntlet replay`

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use console::style;

use crate::cli::exit::Exit;
use crate::cli::options::{AdjudicateArgs, DealArgs, TimeArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{note, say};
use crate::cli::{incidents, values};
use crate::error::refuse;
use crate::files::Output;
use crate::referee::{Conditions, GAMES_PER_START, Matchup, PanicGuard};
use crate::replay::{Ply, Record, page};
use crate::run::{Dealt, Finder};
use crate::stats::Role;
use crate::strategies::{Random, Roster};
use crate::text::counted;
use crate::views::view;
use crate::{Game, Side};

const DEFAULT_GAMES: u64 = 1_000;

/// Show one game of a run, move by move
///
/// Give it the run's players, deal options and seed. Each move that turned a won position into a
/// lost one is marked, and so is the move after which no legal play could change the winner.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet replay nim random smart --number 47
  gauntlet replay elephants bot.py --find blunder --out game.html
  gauntlet replay elephants first --size 20..40 --seed 7 --number 1e11")]
pub struct Replay {
    /// nim or elephants
    pub game: String,

    /// The run's player
    player: String,

    /// The run's opponent
    #[arg(default_value = "random")]
    opponent: String,

    /// The game's number in the run, counted from 0; with --find, where the search begins
    #[arg(long, value_name = "N", required_unless_present = "find", value_parser = values::game_number, allow_negative_numbers = true)]
    number: Option<u64>,

    /// Show the first game in which the player has one of these
    #[arg(long, value_enum, ignore_case = true)]
    find: Option<Event>,

    /// How many games --find looks through [default: 1000, or one pass of --starts]
    #[arg(long, value_name = "N", requires = "find", value_parser = values::games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// Write the game as a web page to step through; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    adjudicate: AdjudicateArgs,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    deals: DealArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Event {
    Blunder,
    Loss,
    Forfeit,
}

impl Event {
    /// Whether the player has it in this game. A game without a result ends any search.
    fn is_in<G: Game>(self, record: &Record<G>) -> bool {
        let is_player = |side| Role::of(side, record.number) == Role::Player;
        match (self, &record.ending) {
            (_, None | Some((_, Err(_)))) => true,
            (Self::Blunder, _) => {
                record.plies.iter().any(|ply| ply.blunder.is_some() && is_player(ply.side))
            }
            (Self::Loss, Some((loser, _))) => is_player(*loser),
            (Self::Forfeit, Some((loser, Ok(fault)))) => is_player(*loser) && fault.is_some(),
        }
    }
}

impl Replay {
    /// Plays the game again, and prints it as it goes, or writes its page.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let Dealt { setting, deals } = self.deals.options().single::<G>()?;
        if matches!(self.find, Some(Event::Blunder)) && G::SOLVER.is_none() {
            refuse!("{} has no solver to tell a blunder by", G::NAME);
        }
        let mut finder = Finder::new(self.time.limits());
        let players = [finder.find(roster, &self.player)?, finder.find(roster, &self.opponent)?];
        let inputs: Vec<_> = players
            .iter()
            .flat_map(|player| &player.info.files.paths)
            .chain(&self.deals.starts)
            .collect();
        let [out] = Output::open_all([self.out.as_ref()], &inputs, note)?;
        let games = self
            .games
            .or(deals.start_count().map(|count| GAMES_PER_START * count))
            .unwrap_or(DEFAULT_GAMES);
        let conditions = Conditions {
            deals,
            seed: setting.seed,
            adjudicate: self.adjudicate.choice().unwrap_or(false),
        };
        let matchup =
            Matchup::new(conditions, players.each_ref().map(|player| player.factory.clone()));
        let strategies = &mut matchup.strategies();

        let first = self.number.unwrap_or(0);
        let mut record = match self.find {
            None => Record::new(&matchup, first),
            Some(event) => match find(event, first..first + games, &matchup, strategies) {
                Some(record) => record,
                None => {
                    let (event, games) =
                        (format!("{event:?}").to_lowercase(), counted(games, "game"));
                    say(format_args!(
                        "There is no {event} by {} in {games}. A larger --games looks further.",
                        players[0].label()
                    ))?;
                    // Status 0 would say that the page was written.
                    return Ok(Exit::failed_if(out.is_some()));
                }
            },
        };
        let title = format!("game {} at {setting}", record.number);
        let labels = Side::BOTH.map(|side| players[Role::of(side, record.number)].label());
        let mut printed =
            if out.is_some() { Ok(()) } else { print_opening(&record, &title, labels) };
        let mut print = |number, ply: &Ply<G>, position: &G| {
            if out.is_none() && printed.is_ok() {
                printed = print_ply(number, ply, position);
            }
        };
        match record.ending {
            None => record.play(&matchup, strategies, print),
            Some(_) => {
                record.steps().for_each(|(number, ply, position)| print(number, ply, &position))
            }
        }
        printed?;
        players
            .iter()
            .filter_map(|player| player.info.binding())
            .for_each(|binding| note(&binding));
        let (how, verdict) = result(&record, labels)?;
        match out {
            Some(out) => {
                out.write(page(&record, &title, labels, &format!("{how}{verdict}")).as_bytes())?
            }
            None => say(format_args!("\n{how}{}", style(verdict).bold()))?,
        }
        Ok(Exit::Done)
    }
}

fn find<G: Game>(
    event: Event,
    numbers: Range<u64>,
    matchup: &Matchup<G, Random>,
    strategies: &mut [PanicGuard<G>; 2],
) -> Option<Record<G>> {
    let mut bar = Bar::new(false);
    numbers.clone().find_map(|number| {
        bar.update(number - numbers.start, numbers.end - numbers.start, String::new());
        let mut record = Record::new(matchup, number);
        record.play(matchup, strategies, |_, _, _| {});
        event.is_in(&record).then_some(record)
    })
}

fn print_opening<G: Game>(
    Record { start, first_mover, .. }: &Record<G>,
    title: &str,
    [left, right]: [&str; 2],
) -> io::Result<()> {
    let outlook = match G::SOLVER.map(|solver| solver.wins(start, *first_mover)) {
        Some(true) => ", and can force a win",
        Some(false) => ", in a lost position",
        None => "",
    };
    say(style(title).bold())?;
    say(format_args!("Left is {left}, and Right is {right}."))?;
    say(format_args!("{first_mover} moves first{outlook}. The start is\n{start}\n"))?;
    say(" ply  side    move  leaves")
}

fn print_ply<G: Game>(
    number: usize,
    Ply { side, chosen, blunder, settles }: &Ply<G>,
    position: &G,
) -> io::Result<()> {
    let blunder =
        blunder.as_ref().map(|(better, reason)| format!("  blunder: {better} wins; it {reason}"));
    let (blunder, settled) =
        (style(blunder.unwrap_or_default()).red(), if *settles { "  settled" } else { "" });
    let (excerpt, chosen) = (view().excerpt(position, *chosen), chosen.to_string());
    say(format_args!("{number:>4}  {side:<5} {chosen:>6}  {excerpt}{blunder}{settled}"))
}

/// The lines on how the game ended, and the one on who won.
fn result<G: Game>(record: &Record<G>, labels: [&str; 2]) -> Result<(String, String)> {
    let (loser, fault) = record.ending.as_ref().expect("the game has been played");
    let (label, winner) = (labels[*loser as usize], !*loser);
    let mut how = match fault.as_ref().map_err(|halt| anyhow!("{label}: {halt}"))? {
        Some(fault) => {
            let what = incidents::describe(*loser, &record.now.to_string(), fault);
            format!("{label} forfeits ({}):\n{what}\n", fault.cause.name())
        }
        None if record.settled.is_some_and(|(ply, _)| ply == record.plies.len())
            && record.now.has_move(*loser) =>
        {
            String::new()
        }
        None => format!("{loser} has no move.\n"),
    };
    if let Some((ply, winner)) = record.settled {
        let when = if ply == 0 { "at the deal".into() } else { format!("at ply {ply}") };
        how += &format!(
            "The game was settled {when}: from there, any legal play wins for {winner}.\n"
        );
    }
    Ok((how, format!("{} wins as {winner}.", labels[winner as usize])))
}
