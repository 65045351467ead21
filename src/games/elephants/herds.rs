//! A board cut into the parts that never meet.

use std::ops::Range;

use super::Elephants;
use super::moves::Moves;

/// Some elephants facing some rhinos. A herd ends where a rhino is followed by an elephant, since
/// those two walk apart. Its numbers of animals never change.
#[derive(Clone, Debug, Default)]
pub struct Herd {
    /// From its first animal to its last.
    pub cells: Range<usize>,
    pub elephants: usize,
    pub rhinos: usize,
    /// The empty cells between the front elephant and the front rhino.
    pub gap: Range<usize>,
    /// The moves that Left, and that Right, can make whatever the other does.
    pub free_moves: [usize; 2],
}

impl Herd {
    /// How much a step into the gap matters: it frees the cell for the mover's other animals, and
    /// denies it to the opponent's.
    pub fn heat(&self) -> usize {
        self.elephants + self.rhinos
    }
}

/// The board's herds, from left to right.
pub fn herds(board: &Elephants) -> Vec<Herd> {
    let (mut herds, mut herd) = (Vec::new(), Herd::default());
    // The empty cells that the next rhino of this herd is sure to cross.
    let mut room = 0;
    for cell in animals(board) {
        let empty = herd.cells.end..cell;
        if board.has_elephant_at(cell) {
            if herd.rhinos > 0 {
                herds.push(std::mem::take(&mut herd));
                room = 0;
            }
            herd.free_moves[0] += empty.len() * herd.elephants;
            herd.elephants += 1;
        } else {
            if herd.rhinos == 0 && herd.elephants > 0 {
                herd.gap = empty;
            } else {
                room += empty.len();
            }
            herd.free_moves[1] += room;
            herd.rhinos += 1;
        }
        herd.cells = if herd.heat() == 1 { cell } else { herd.cells.start }..cell + 1;
    }
    if herd.rhinos == 0 {
        herd.free_moves[0] += (board.size() - herd.cells.end) * herd.elephants;
    }
    herds.extend((herd.heat() > 0).then_some(herd));
    herds
}

fn animals(board: &Elephants) -> impl Iterator<Item = usize> {
    board.words().iter().enumerate().flat_map(|(word, cells)| {
        Moves::in_word(cells.elephants | cells.rhinos).map(move |bit| word * 64 + bit)
    })
}
