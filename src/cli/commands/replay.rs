//! `gauntlet replay`

use std::io;

use anyhow::{Context, Result};
use clap::Args;
use console::style;

use crate::cli::exit::Exit;
use crate::cli::options::{AdjudicateArgs, DealArgs, TimeArgs};
use crate::cli::terminal::say;
use crate::cli::views::{View, view};
use crate::cli::{incidents, values};
use crate::referee::{Conditions, Matchup, Observer};
use crate::run::{Dealt, Finder};
use crate::stats::Role;
use crate::strategies::{Random, Roster};
use crate::{Game, Side};

/// Show one game of a run, move by move
///
/// Give it the run's players, deal options and seed. Each move that turned a won position into a
/// lost one is marked, and so is the move after which no legal play could change the winner.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet replay nim random smart --number 47
  gauntlet replay elephants first --size 20..40 --seed 7 --number 1e11")]
pub struct Replay {
    /// nim or elephants
    pub game: String,

    /// The run's player
    player: String,

    /// The run's opponent
    #[arg(default_value = "random")]
    opponent: String,

    /// The game's number in the run, counted from 0
    #[arg(long, value_name = "N", value_parser = values::game_number, allow_negative_numbers = true)]
    number: u64,

    #[command(flatten)]
    adjudicate: AdjudicateArgs,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    deals: DealArgs,
}

impl Replay {
    /// Plays the game again, and prints it as it goes.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let Dealt { setting, deals } = self.deals.options().single::<G>()?;
        let find = |word| Finder::new(self.time.limits()).find(roster, word);
        let players = [find(&self.player)?, find(&self.opponent)?];
        let name = |side| players[Role::of(side, self.number)].label();
        let factories = players.each_ref().map(|player| player.factory.clone());
        let adjudicate = self.adjudicate.choice().unwrap_or(false);
        let matchup = Matchup::<G, Random>::new(
            Conditions { deals, seed: setting.seed, adjudicate },
            factories,
        );
        let (start, first_mover) = matchup.start(self.number);
        let mover_wins = G::SOLVER.map(|solver| solver.wins(&start, first_mover));
        let outlook = match mover_wins {
            Some(true) => ", and can force a win",
            Some(false) => ", in a lost position",
            None => "",
        };
        say(style(format!("game {} at {setting}", self.number)).bold())?;
        say(format_args!("Left is {}, and Right is {}.", name(Side::Left), name(Side::Right)))?;
        say(format_args!("{first_mover} moves first{outlook}. The start is\n{start}\n"))?;
        say(" ply  side    move  leaves")?;

        let settled = start.settled_winner(first_mover).map(|winner| (0, winner));
        let mut commentator = Commentator {
            view: view(),
            now: start,
            mover_wins,
            plies: 0,
            settled,
            printed: Ok(()),
        };
        let ending = matchup.replay(self.number, &mut commentator);
        commentator.printed?;
        let loser = ending.loser();
        match ending.into_fault().with_context(|| name(loser).to_owned())? {
            None if adjudicate && commentator.settled.is_some() => say("")?,
            None => say(format_args!("\n{loser} has no move."))?,
            Some(fault) => {
                let what = incidents::describe(loser, &commentator.now.to_string(), &fault);
                say(format_args!("\n{} forfeits ({}):\n{what}", name(loser), fault.cause.name()))?;
            }
        }
        if let Some((ply, winner)) = commentator.settled {
            let when = if ply == 0 { "at the deal".into() } else { format!("at ply {ply}") };
            say(format_args!(
                "The game was settled {when}: from there, any legal play wins for {winner}."
            ))?;
        }
        say(style(format!("{} wins as {}.", name(!loser), !loser)).bold())?;
        Ok(Exit::Done)
    }
}

/// Prints each move, and judges it if the game is solved.
struct Commentator<'a, G: Game> {
    view: &'a dyn View<G>,
    now: G,
    mover_wins: Option<bool>,
    plies: u64,
    /// The ply at which the game was settled, and for whom.
    settled: Option<(u64, Side)>,
    printed: io::Result<()>,
}

impl<G: Game> Observer<G> for Commentator<'_, G> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        if self.printed.is_err() {
            return;
        }
        let mut mark = match self.judge(position, side) {
            Some(better) => style(format!("  blunder: {better} wins")).red().to_string(),
            None => String::new(),
        };
        (self.now, self.plies) = (position.clone(), self.plies + 1);
        if self.settled.is_none() {
            self.settled = position.settled_winner(!side).map(|winner| (self.plies, winner));
            mark += if self.settled.is_some() { "  settled" } else { "" };
        }
        let (excerpt, chosen) = (self.view.excerpt(position, chosen), chosen.to_string());
        self.printed =
            say(format_args!("{:>4}  {side:<5} {chosen:>6}  {excerpt}{mark}", self.plies));
    }
}

impl<G: Game> Commentator<'_, G> {
    /// A move that would have kept the win, if the move of `side` to `position` gave it away.
    fn judge(&mut self, position: &G, side: Side) -> Option<G::Move> {
        let solver = G::SOLVER?;
        let opponent_wins = solver.wins(position, !side);
        let was_won = self.mover_wins.replace(opponent_wins)?;
        if was_won && opponent_wins { solver.best_move(&self.now, side) } else { None }
    }
}
