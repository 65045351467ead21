//! `gauntlet solve`

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use console::style;

use crate::cli::exit::Exit;
use crate::cli::terminal::{note, say, wrapped};
use crate::error::refuse;
use crate::files::{Output, as_text, read_starts};
use crate::views::{View, listed, spaced, view};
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
    pub fn run<G: Game>(&self) -> Result<Exit> {
        let Some(solver) = G::SOLVER else { refuse!("{} has no solver", G::NAME) };
        let positions: Vec<G> = match &self.starts {
            Some(path) => read_starts(path)?,
            None => match self.position.as_deref().unwrap_or_default().parse() {
                Ok(position) => vec![position],
                Err(why) => refuse!("that is no position of {}: {why}", G::NAME),
            },
        };
        if let [Some(out)] = Output::open_all([self.out.as_ref()], self.starts.as_slice(), note)? {
            out.write_with(|file| write_csv(&solver, &positions, file))?;
            return Ok(Exit::Done);
        }
        for (index, position) in positions.iter().enumerate() {
            say(format_args!("{}{}", if index > 0 { "\n" } else { "" }, style(position).bold()))?;
            explain(&solver, view(), position)?;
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

/// Writes a row at a time: the moves of one large pile take megabytes.
fn write_csv<G: Game>(solver: &Solver<G>, positions: &[G], file: &mut File) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
    let header =
        ["position", "left_moves", "right_moves", "left_winning_moves", "right_winning_moves"];
    csv.write_record(header).map_err(io_error)?;
    for position in positions {
        let [left, right] = Side::BOTH.map(|side| spaced(position.moves(side)));
        let [left_wins, right_wins] =
            Side::BOTH.map(|side| spaced(solver.winning_moves(position, side)));
        let cells = [position.to_string(), left, right, left_wins, right_wins];
        csv.write_record(cells.each_ref().map(|cell| as_text(cell).into_owned()))
            .map_err(io_error)?;
    }
    csv.flush()
}

/// Keeps the kind of error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
