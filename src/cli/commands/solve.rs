//! `gauntlet solve`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use console::style;

use crate::cli::catalog::Listing;
use crate::cli::exit::{Exit, refuse};
use crate::cli::saving::open_outputs;
use crate::cli::terminal::{say, wrapped};
use crate::cli::views::{View, listed};
use crate::files::{as_text, csv_bytes, read_starts};
use crate::{Game, Side, Solver};

/// Say who wins a position, by which moves, and why
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet solve nim 37
  gauntlet solve elephants EE..R.E.R
  gauntlet solve elephants --starts boards.txt --out answers.csv")]
pub struct Solve {
    /// nim or elephants
    pub game: String,

    /// A number of marbles, or a row such as E.R..E
    #[arg(required_unless_present = "starts", allow_hyphen_values = true)]
    position: Option<String>,

    /// Solve these instead: a position a line, or a table with a `position` column
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    starts: Option<PathBuf>,

    /// Write the legal and the winning moves as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Solve {
    /// Explains each position, or writes their moves as CSV.
    pub fn run<G: Game>(&self, listing: &Listing<G>) -> Result<Exit> {
        let Some(solver) = G::SOLVER else { refuse!("{} has no solver", G::NAME) };
        let positions = match &self.starts {
            Some(path) => read_starts(path)?,
            None => match self.position.as_deref().unwrap_or_default().parse() {
                Ok(position) => vec![position],
                Err(why) => refuse!("that is no position of {}: {why}", G::NAME),
            },
        };
        if let [Some(out)] = open_outputs([self.out.as_ref()], self.starts.as_slice())? {
            out.write(&to_csv(&solver, &positions))?;
            return Ok(Exit::Done);
        }
        for (index, position) in positions.iter().enumerate() {
            say(format_args!("{}{}", if index > 0 { "\n" } else { "" }, style(position).bold()))?;
            explain(&solver, &*listing.view, position)?;
        }
        Ok(Exit::Done)
    }
}

fn explain<G: Game>(solver: &Solver<G>, view: &dyn View<G>, position: &G) -> Result<()> {
    for side in Side::BOTH {
        let winning = solver.winning_moves(position, side);
        let winner = if winning.is_empty() { !side } else { side };
        say(format_args!("\nIf {side} moves first, {winner} wins."))?;
        say(wrapped("  legal moves:   ", &view.legal_moves(position, side)))?;
        say(wrapped("  winning moves: ", &listed(winning)))?;
    }
    if let Some(explanation) = view.explanation(position) {
        say(format_args!("\n{explanation}"))?;
    }
    Ok(())
}

fn to_csv<G: Game>(solver: &Solver<G>, positions: &[G]) -> Vec<u8> {
    let header =
        ["position", "left_moves", "right_moves", "left_winning_moves", "right_winning_moves"];
    let spaced = |moves: Vec<G::Move>| if moves.is_empty() { String::new() } else { listed(moves) };
    let rows = positions.iter().map(|position| {
        let [left, right] = Side::BOTH.map(|side| spaced(position.moves(side).collect()));
        let [left_wins, right_wins] =
            Side::BOTH.map(|side| spaced(solver.winning_moves(position, side)));
        [position.to_string(), left, right, left_wins, right_wins]
            .map(|cell| as_text(&cell).into_owned())
    });
    csv_bytes([header.map(String::from)].into_iter().chain(rows))
}
