//! `gauntlet replay`

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use console::style;

use crate::analysis::replay::{Blunder, JudgedGame, Ply, Programs, Settled, Step, page};
use crate::cli::exit::Exit;
use crate::cli::options::{AdjudicateArgs, DealArgs, TimeArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{note, say};
use crate::cli::{forfeits, values};
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Output};
use crate::platform::host;
use crate::program::Recorder;
use crate::referee::{Conditions, GAMES_PER_START, GameOutcome, Instance, Matchup, ReplayedGame};
use crate::results::stats::Role;
use crate::strategies::{Random, Roster};
use crate::text::{counted, indented};
use crate::tournament::{DealtSetting, Player, examine_alone};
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
pub struct ReplayCommand {
    /// {games}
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

    /// Give a Python function its turns of this game on the terminal, so that breakpoint() works
    #[arg(long, conflicts_with_all = ["find", "out"])]
    debug: bool,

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
    /// Whether the event happened to the player in this game. A game without a result always
    /// matches, so that the search stops and reports it.
    fn is_in<G: Game>(self, record: &JudgedGame<G>) -> bool {
        let is_player = |side| Role::of(side, record.game.number) == Role::Player;
        let (loser, is_forfeit) = match &record.game.outcome {
            None | Some(GameOutcome::Halted { .. }) => return true,
            Some(GameOutcome::Finished { loser }) => (*loser, false),
            Some(GameOutcome::Forfeited { loser, .. }) => (*loser, true),
        };
        match self {
            Self::Blunder => {
                record.plies.iter().any(|ply| ply.blunder.is_some() && is_player(ply.side))
            }
            Self::Loss => is_player(loser),
            Self::Forfeit => is_player(loser) && is_forfeit,
        }
    }
}

impl ReplayCommand {
    /// Plays the game again, and prints it as it goes, or writes its page.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let dealt = self.deals.options().single::<G>()?;
        if matches!(self.find, Some(Event::Blunder)) && G::SOLVER.is_none() {
            refuse!("{} has no solver to tell a blunder by", G::NAME);
        }

        let mut finder = self.time.finder().showing_printing();
        if self.debug {
            finder = finder.passing_breakpoints();
        }
        let players = [finder.find(roster, &self.player)?, finder.find(roster, &self.opponent)?];
        let mut inputs = Inputs::of(&self.deals.starts);
        // One game has a fresh start anyway, so only a search, a file or a commit needs the examination.
        let has_revision = players.iter().any(|player| player.info.has_revision());
        if self.find.is_some() || self.out.is_some() || has_revision {
            for player in &players {
                inputs.files.extend(examine_alone(player, &dealt)?);
            }
        }
        let [out] = Output::open_all([(self.out.as_deref(), FileKind::REPLAY)], &inputs, note)?;
        let DealtSetting { setting, deals } = dealt;

        let games = self
            .games
            .or(deals.start_count().map(|count| GAMES_PER_START * count))
            .unwrap_or(DEFAULT_GAMES);
        let conditions = Conditions {
            deals,
            seed: setting.seed,
            adjudicate: self.adjudicate.choice().unwrap_or(false),
            luck_from: None,
        };
        if self.debug {
            return debug(&players, conditions, self.number.unwrap_or(0));
        }
        let matchup =
            Matchup::new(conditions, players.each_ref().map(|player| player.factory.clone()));
        let strategies = &mut matchup.strategies();

        let programs = &players.each_ref().map(|player| player.info.program.clone());
        let first = self.number.unwrap_or(0);
        let mut record = match self.find {
            None => JudgedGame::new(&matchup, programs, first),
            Some(event) => {
                match find(event, first..first + games, &matchup, programs, strategies) {
                    Some(record) => record,
                    None => {
                        let event = format!("{event:?}").to_lowercase();
                        let games = counted(games, "game");
                        say(format_args!(
                            "There is no {event} by {} in {games}. A larger --games looks further.",
                            players[0].label()
                        ))?;
                        // Status 0 would say that the page was written.
                        return Ok(Exit::failed_if(out.is_some()));
                    }
                }
            }
        };

        let mark = if self.adjudicate.choice() == Some(true) { ", adjudicated" } else { "" };
        let title = format!("game {} at {setting}{mark}", record.game.number);
        let labels = Side::BOTH.map(|side| players[Role::of(side, record.game.number)].label());
        if out.is_none() {
            print_game(&mut record, &matchup, strategies, &title, labels)?;
        } else if record.game.outcome.is_none() {
            record.play(&matchup, strategies, |_, _, _| {});
        }
        for player in &players {
            if let Some(binding) = player.info.binding() {
                note(&binding);
            }
        }

        let (how, verdict) = describe_outcome(&record, labels)?;
        match out {
            Some(out) => {
                let html = page(&record, &title, labels, (&how, &verdict));
                out.write(html.as_bytes())?;
            }
            None => say(format_args!("\n{how}{}", style(verdict).bold()))?,
        }
        Ok(Exit::Done)
    }
}

/// Plays game `number` unseen, and then gives the first Python function in it its turns again.
fn debug<G: Game>(
    players: &[Player<G>; 2],
    conditions: Conditions<G>,
    number: u64,
) -> Result<Exit> {
    let function = |role: Role| {
        let program = players[role].info.program.as_ref().filter(|it| it.is_function())?;
        Some((role, Recorder::of(program)))
    };
    let Some((role, recorder)) = Role::BOTH.into_iter().find_map(function) else {
        refuse!("--debug is for a Python function, and neither player is one");
    };
    let mut factories = players.each_ref().map(|player| player.factory.clone());
    factories[role] = recorder.factory();
    let matchup = Matchup::<G, Random>::new(conditions, factories);
    matchup.replay(number, &mut matchup.strategies(), &mut ());
    // Ctrl-C now belongs to the debugger.
    host::defer_interrupts();
    recorder.debug()?;
    Ok(Exit::Done)
}

/// Plays the games in `numbers` in order, and returns the first in which `event` happens.
fn find<G: Game>(
    event: Event,
    numbers: Range<u64>,
    matchup: &Matchup<G, Random>,
    programs: &Programs,
    strategies: &mut [Instance<G>; 2],
) -> Option<JudgedGame<G>> {
    let mut bar = Bar::new(false);
    for number in numbers.clone() {
        bar.update(number - numbers.start, numbers.end - numbers.start, String::new());
        let mut record = JudgedGame::new(matchup, programs, number);
        record.play(matchup, strategies, |_, _, _| {});
        if event.is_in(&record) {
            return Some(record);
        }
    }
    None
}

/// Prints the opening and every move. A game that `--find` has not already played is played now,
/// and each move is printed as it is made.
fn print_game<G: Game>(
    record: &mut JudgedGame<G>,
    matchup: &Matchup<G, Random>,
    strategies: &mut [Instance<G>; 2],
    title: &str,
    labels: [&str; 2],
) -> io::Result<()> {
    // The callback cannot return an error, so it keeps the first and prints nothing after that.
    let mut printed = print_opening(&record.game, title, labels);
    let mut print = |number, ply: &Ply<G>, position: &G| {
        if printed.is_ok() {
            printed = print_ply(number, ply, position);
        }
    };
    if record.game.outcome.is_none() {
        record.play(matchup, strategies, print);
    } else {
        for Step { number, ply, position } in record.steps() {
            print(number, ply, &position);
        }
    }
    printed
}

fn print_opening<G: Game>(
    ReplayedGame { start, first_mover, .. }: &ReplayedGame<G>,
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
    Ply { side, chosen, blunder, settles, printed }: &Ply<G>,
    position: &G,
) -> io::Result<()> {
    let blunder = match blunder {
        Some(Blunder { better, reason, .. }) => {
            format!("  blunder: it {reason}; move {better} wins")
        }
        None => String::new(),
    };
    let blunder = style(blunder).red();
    let settled = if *settles { "  settled" } else { "" };
    let excerpt = G::VIEW.excerpt(position, *chosen);
    // A move's own `Display` may ignore the column width.
    let chosen = chosen.to_string();
    say(format_args!("{number:>4}  {side:<5} {chosen:>6}  {excerpt}{blunder}{settled}"))?;
    if !printed.is_empty() {
        say(style(indented(printed, "      | ")).dim())?;
    }
    Ok(())
}

/// Returns the lines that say how the game ended, and the line that says who won. Fails if the game
/// has no result.
fn describe_outcome<G: Game>(
    record: &JudgedGame<G>,
    labels: [&str; 2],
) -> Result<(String, String)> {
    let (loser, mut how) = match record.game.outcome.as_ref().expect("the game has been played") {
        GameOutcome::Halted { side, halt } => bail!("{}: {halt}", labels[*side as usize]),
        GameOutcome::Forfeited { loser, fault } => {
            let label = labels[*loser as usize];
            let what = forfeits::describe(*loser, &record.game.position.to_string(), fault);
            (*loser, format!("{label} forfeits ({}):\n{what}\n", fault.cause.name()))
        }
        GameOutcome::Finished { loser } => {
            let ended_when_settled =
                record.settled.is_some_and(|settled| settled.ply == record.plies.len());
            let was_adjudicated = ended_when_settled && record.game.position.has_move(*loser);
            let how =
                if was_adjudicated { String::new() } else { format!("{loser} has no move.\n") };
            (*loser, how)
        }
    };

    if let Some(ply) = record.deciding_blunder(loser) {
        how += &format!("{loser} could have won until its blunder at ply {ply}.\n");
    }
    if let Some(Settled { ply, winner }) = record.settled {
        let when = if ply == 0 { "at the deal".into() } else { format!("at ply {ply}") };
        how += &format!(
            "The game was settled {when}: from there, any legal play wins for {winner}.\n"
        );
    }
    let winner = !loser;
    Ok((how, format!("{} wins as {winner}.", labels[winner as usize])))
}
