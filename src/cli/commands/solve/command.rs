//! The options of `gauntlet solve`, and a position explained in words.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use console::style;

use super::tables;
use crate::cli::exit::Exit;
use crate::cli::terminal::{note, say, wrapped};
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Output, Starts};
use crate::game::view::{View, listed};
use crate::{Game, Side, Solver};

/// Say who wins a position, by which moves, and why
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet solve nim 37
  gauntlet solve elephants EE..R.E.R
  gauntlet solve elephants --starts boards.txt --out answers.csv
  gauntlet solve elephants --moves games.csv --decisive --out moves.csv")]
pub struct SolveCommand {
    /// {games}
    pub game: String,

    /// A number of marbles, or a row such as E.R..E
    #[arg(required_unless_present_any = ["starts", "moves"], allow_hyphen_values = true)]
    position: Option<String>,

    /// Solve these instead: a position a line, or a table with a `position` column; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    starts: Option<PathBuf>,

    /// Solve each move of this --log instead, and write a row for it; - is standard input
    #[arg(long, value_name = "LOG", conflicts_with_all = ["position", "starts"])]
    moves: Option<PathBuf>,

    /// Keep only the positions in which some move wins and some move loses
    #[arg(long, requires = "moves")]
    decisive: bool,

    /// Write the legal and the winning moves as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl SolveCommand {
    /// Explains each position, or writes their moves as CSV.
    pub fn run<G: Game>(&self) -> Result<Exit> {
        let Some(solver) = G::SOLVER else { refuse!("{} has no solver", G::NAME) };
        if let Some(log) = &self.moves {
            return self.write_moves(&solver, log);
        }
        let starts: Starts<G> = match &self.starts {
            Some(path) => Starts::read(path)?,
            None => match self.position.as_deref().unwrap_or_default().parse() {
                Ok(position) => Starts::of(vec![position]),
                Err(why) => refuse!("that is no position of {}: {why}", G::NAME),
            },
        };

        if let Some(path) = &self.out {
            let out = Output::open(path, FileKind::POSITIONS, &Inputs::of(&self.starts), note)?;
            out.write_with(|file| tables::write_positions(&solver, &starts, file))?;
            return Ok(Exit::Done);
        }
        for (index, position) in starts.positions.iter().enumerate() {
            if index > 0 {
                say("")?;
            }
            say(style(position).bold())?;
            explain(&solver, G::VIEW, position)?;
        }
        Ok(Exit::Done)
    }

    fn write_moves<G: Game>(&self, solver: &Solver<G>, log: &Path) -> Result<Exit> {
        let path = self.out.clone().unwrap_or("-".into());
        let out = Output::open(&path, FileKind::MOVES, &Inputs::of([log]), note)?;
        // An error in the log is kept apart, so that it is not reported as a failure to write.
        let mut error_in_log = None;
        let written = out.write_with(|file| {
            tables::write_moves(solver, log, self.decisive, file).map_err(|error| {
                let kind = error.downcast_ref().map_or(io::ErrorKind::Other, io::Error::kind);
                error_in_log = Some(error);
                kind.into()
            })
        });
        written.map_err(|error| error_in_log.unwrap_or(error))?;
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
