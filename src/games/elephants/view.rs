//! How a board of Elephants and Rhinos is drawn and explained to a person.

use std::ops::Range;

use super::Elephants;
use super::solver::Analysis;
use crate::Side;
use crate::game::view::{Reason, View};
use crate::text::counted;
use crate::text::layout;
use crate::text::numbers::Sizes;

/// Draws a row with its cell numbers, and explains it by its herds.
pub struct BoardView;

impl View<Elephants> for BoardView {
    fn excerpt(&self, board: &Elephants, cell: usize) -> String {
        const SHOWN: usize = 21;
        if board.size() <= 36 {
            return board.to_string();
        }
        let start = cell.saturating_sub(SHOWN / 2).min(board.size() - SHOWN);
        let cells: String = (start..start + SHOWN).map(|cell| symbol(board, cell)).collect();
        format!("{start:>4} {cells} {}", start + SHOWN - 1)
    }

    fn explanation(&self, board: &Elephants) -> Option<String> {
        let analysis = Analysis::of(board);
        let header =
            ["herd at", "elephants", "rhinos", "Left free", "Right free", "gap at", "heat"];
        let herds = analysis.herds.iter().map(|herd| {
            let heat = if herd.gap.is_empty() { "·".into() } else { herd.heat().to_string() };
            vec![
                span(&herd.cells),
                herd.elephants.to_string(),
                herd.rhinos.to_string(),
                herd.free_moves[0].to_string(),
                herd.free_moves[1].to_string(),
                span(&herd.gap),
                heat,
            ]
        });

        let [left, right] = analysis.free_moves();
        let mut lines = vec![layout(header.map(String::from).into(), herds, 1)];
        lines.push(format!(
            "\nFree moves: Left {left}, Right {right}. A step into a gap gains one for each other\n\
             animal of the mover's in that herd, so both sides fill the hottest gap first."
        ));
        for first in Side::BOTH {
            let ([left, right], next) = analysis.after_gaps(first);
            lines.push(format!(
                "If {first} starts, that leaves Left {left}, Right {right}, with {next} to move."
            ));
        }
        lines.push("The side with more then wins; on a tie, the side to move loses.".into());
        Some(lines.join("\n"))
    }

    fn reason(&self, board: &Elephants, side: Side, cell: usize) -> Reason {
        let herds = Analysis::of(board).herds;
        let to = if side == Side::Left { cell + 1 } else { cell - 1 };
        let hottest = herds.first().map_or(0, |herd| herd.heat());
        match herds.iter().find(|herd| herd.gap.contains(&to)) {
            None => Reason {
                kind: "spent a free move while a gap was open",
                text: format!("spent a free move while a gap of heat {hottest} was open"),
            },
            Some(herd) => Reason {
                kind: "entered a gap while a hotter one was open",
                text: format!(
                    "entered a gap of heat {} while one of heat {hottest} was open",
                    herd.heat()
                ),
            },
        }
    }

    fn advice(&self, board: &Elephants, side: Side, cell: usize) -> String {
        let to = if side == Side::Left { cell + 1 } else { cell - 1 };
        let step = format!("moving the {} from {cell} to {to}", ANIMALS[side as usize]);
        match Analysis::of(board).herds.iter().find(|herd| herd.gap.contains(&to)) {
            Some(herd) => format!("{step} enters a gap of heat {}, and keeps the win", herd.heat()),
            None => format!("{step} keeps the win"),
        }
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "Left moves an elephant one cell to the right, and Right moves a rhino one cell to the \
             left, always into an empty cell. Whoever cannot move loses.",
            "A herd is some elephants and the rhinos that they face. The empty cells between them are \
             its gap, which either side can take. Every other step is a free move, which nobody can \
             take away, so it can wait.",
            "A step into a gap makes room for all of the mover's animals behind it, and takes room \
             from those ahead. A gap's heat is the number of animals in its herd. The best move \
             always enters the hottest gap.",
        ]
    }

    /// Left's lead in free moves once the gaps are closed. Half a move is counted against the side
    /// that is then to move, since it loses a tie.
    fn lead(&self, board: &Elephants, mover: Side) -> Option<f64> {
        let ([left, right], next) = Analysis::of(board).after_gaps(mover);
        Some(left as f64 - right as f64 + if next == Side::Left { -0.5 } else { 0.5 })
    }

    fn size(&self, board: &Elephants) -> Option<usize> {
        Some(board.size())
    }

    fn picture(&self) -> &'static str {
        "row"
    }

    fn drawing(&self, board: &Elephants, width: usize) -> String {
        let cell_width = board.size().saturating_sub(1).to_string().len().max(2) + 1;
        let cells: Vec<usize> = (0..board.size()).collect();
        let rows = cells.chunks(((width - 2) / cell_width).max(1)).map(|cells| {
            let animals: String =
                cells.iter().map(|&cell| marked(board, cell, cell_width)).collect();
            let numbers: String = cells.iter().map(|cell| format!("{cell:>cell_width$}")).collect();
            format!("{}\n{numbers}", animals.trim_end())
        });
        rows.collect::<Vec<_>>().join("\n\n")
    }

    fn question(&self, board: &Elephants, side: Side) -> String {
        format!("Which {} do you move ({})?", ANIMALS[side as usize], self.choices(board, side))
    }

    fn narration(&self, _: &Elephants, side: Side, cell: usize) -> String {
        let to = if side == Side::Left { cell + 1 } else { cell - 1 };
        format!("moves the {} from {cell} to {to}.", ANIMALS[side as usize])
    }

    fn opening(&self, board: &Elephants) -> String {
        format!(
            "The row has {}. An arrow marks each animal that can move.",
            counted(board.size() as u64, "cell")
        )
    }

    fn sides(&self) -> Option<[&'static str; 2]> {
        Some(["elephants", "rhinos"])
    }

    fn sizes_for_person(&self, width: usize) -> Option<Sizes> {
        let most = ((width - 2) / 3).min(24);
        Some((most * 2 / 3..=most).into())
    }
}

const ANIMALS: [&str; 2] = ["elephant", "rhino"];

fn symbol(board: &Elephants, cell: usize) -> char {
    match (board.has_elephant_at(cell), board.has_rhino_at(cell)) {
        (true, _) => 'E',
        (_, true) => 'R',
        _ => '.',
    }
}

/// Draws one cell, `width` columns wide, with the arrows of the animals that can move. A rhino's
/// `<` stands just before it. An elephant's `>` is drawn as part of the empty cell ahead of it.
fn marked(board: &Elephants, cell: usize, width: usize) -> String {
    let is_entered = board.is_empty_at(cell) && board.has_elephant_at(cell.wrapping_sub(1));
    let is_leaving = board.has_rhino_at(cell) && board.can_move_at(cell);
    let elephant_arrow = if is_entered { ">" } else { "" };
    let rhino_arrow = if is_leaving { "<" } else { " " };
    let padding = width - 2;
    format!("{elephant_arrow:<padding$}{rhino_arrow}{}", symbol(board, cell))
}

/// Writes a range of cells with both ends included, or a dot if it is empty.
fn span(cells: &Range<usize>) -> String {
    match cells.len() {
        0 => "·".into(),
        1 => cells.start.to_string(),
        _ => format!("{}..{}", cells.start, cells.end - 1),
    }
}
