//! Solved positions as CSV. Rows are written one at a time, because there may be very many, and the
//! moves of one large pile take megabytes.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::files::{Starts, TableRow, as_text, for_each_row, name_as_text};
use crate::game::view::spaced;
use crate::text::numbers::formatted_number;
use crate::text::{escape_controls, shortened};
use crate::{Game, Side, Solver};

const POSITION_COLUMNS: [&str; 5] =
    ["position", "left_moves", "right_moves", "left_winning_moves", "right_winning_moves"];
const MOVE_COLUMNS: [&str; 10] = [
    "number",
    "ply",
    "side",
    "player",
    "position",
    "move",
    "legal_moves",
    "winning_moves",
    "winner",
    "opponent",
];
const LOG_COLUMNS: [&str; 8] =
    ["moves", "game", "number", "left", "right", "first_mover", "start", "winner"];

struct Rows<'a>(csv::Writer<&'a mut File>);

impl<'a> Rows<'a> {
    fn new(file: &'a mut File) -> Self {
        Self(csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file))
    }

    /// Writes a row. An error keeps its `io::ErrorKind`, so that a closed pipe is recognised.
    fn write(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let cells = cells.into_iter().map(|cell| cell.as_ref().to_owned());
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }
}

/// Writes each position with its legal and its winning moves, and then the user's other columns.
pub fn write_positions<G: Game>(
    solver: &Solver<G>,
    starts: &Starts<G>,
    file: &mut File,
) -> io::Result<()> {
    let is_ours = |name: &str| POSITION_COLUMNS.contains(&&*name.to_lowercase().replace(' ', "_"));
    let kept: Vec<usize> =
        (0..starts.header.len()).filter(|&at| !is_ours(&starts.header[at])).collect();
    let others = |cells: &[String]| -> Vec<String> {
        kept.iter().map(|&at| as_users_text(cells.get(at).map_or("", |cell| cell))).collect()
    };

    let mut rows = Rows::new(file);
    rows.write(POSITION_COLUMNS.map(String::from).into_iter().chain(others(&starts.header)))?;
    for (index, position) in starts.positions.iter().enumerate() {
        let [left, right] = Side::BOTH.map(|side| spaced(position.moves(side)));
        let [left_wins, right_wins] =
            Side::BOTH.map(|side| spaced(solver.winning_moves(position, side)));
        let own = [position.to_string(), left, right, left_wins, right_wins];
        let others = others(starts.rows.get(index).map_or(&[], |cells| cells));
        rows.write(own.map(|cell| as_text(&cell).into_owned()).into_iter().chain(others))?;
    }
    rows.0.flush()
}

/// A cell of the user's own. A negative number stays a number, and a formula becomes text.
fn as_users_text(cell: &str) -> String {
    let is_harmless = cell.starts_with('\'') || cell.replace(',', ".").parse::<f64>().is_ok();
    if is_harmless { cell.into() } else { as_text(cell).into() }
}

/// Writes a row for each move of the log's games of `G`, or only for those in decisive positions.
pub fn write_moves<G: Game>(
    solver: &Solver<G>,
    log: &Path,
    only_decisive: bool,
    file: &mut File,
) -> Result<()> {
    let mut rows = Rows::new(file);
    rows.write(MOVE_COLUMNS)?;
    let mut has_game = false;
    for_each_row(log, &LOG_COLUMNS, |game| {
        if !game.get("game").eq_ignore_ascii_case(G::NAME) {
            return Ok(());
        }
        has_game = true;
        write_game(solver, game, only_decisive, &mut rows)
    })?;
    ensure!(has_game, "{} holds no game of {}", log.display(), G::NAME);
    Ok(rows.0.flush()?)
}

fn write_game<G: Game>(
    solver: &Solver<G>,
    game: &TableRow,
    only_decisive: bool,
    rows: &mut Rows,
) -> Result<()> {
    let number = formatted_number(game.get("number")).map_err(|why| anyhow!("`number` {why}"))?;
    let mut position: G = game.position("start")?;
    let mut side = side_in(game, "first_mover")?;
    let winner = side_in(game, "winner")?;
    for (ply, text) in (1u64..).zip(game.get("moves").split_whitespace()) {
        let no_move =
            || format!("'{}' is no legal move at ply {ply}", escape_controls(&shortened(text, 20)));
        let chosen: G::Move = text.parse().ok().with_context(no_move)?;
        if !only_decisive || solver.is_decisive(&position, side) {
            let label = |side| game.get(if side == Side::Left { "left" } else { "right" });
            rows.write([
                &*number.to_string(),
                &ply.to_string(),
                side.letter(),
                &name_as_text(label(side)),
                &as_text(&position.to_string()),
                &as_text(text),
                &as_text(&spaced(position.moves(side))),
                &as_text(&spaced(solver.winning_moves(&position, side))),
                winner.letter(),
                &name_as_text(label(!side)),
            ])?;
        }
        position.play(side, chosen).ok().with_context(no_move)?;
        side = !side;
    }
    Ok(())
}

fn side_in(game: &TableRow, column: &str) -> Result<Side> {
    match game.get(column) {
        "L" | "l" => Ok(Side::Left),
        "R" | "r" => Ok(Side::Right),
        _ => bail!("`{column}` is neither L nor R"),
    }
}
